//! Players that learn any game from its rule book.
