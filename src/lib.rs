//! Monte Carlo balance analysis for tabletop wargames.
