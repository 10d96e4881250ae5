//! Whether the verdict is about the scenario or about its players.

use itertools::Itertools;

use crate::summary::{AiCheck, BALANCED, Finding, NoviceRun};
use crate::wording::percent;
use crate::{Estimate, Outcomes, Summary};

pub(super) fn judge(summary: &Summary, with_novice: &[Outcomes; 2]) -> Option<AiCheck> {
    let run = |(side, outcomes): (usize, &Outcomes)| NoviceRun {
        side,
        games: outcomes.games(),
        win_rate: [0, 1].map(|side| outcomes.win_rate(side)),
        balance: outcomes.balance(),
    };
    let runs: Vec<_> = with_novice.iter().enumerate().map(run).filter(|run| run.games > 0).collect();
    let findings = runs.iter().map(|run| compare(summary.balance, run.balance));
    let finding = findings.max_by_key(|finding| match finding {
        Finding::Holds => 0,
        Finding::Inconclusive => 1,
        Finding::Changes => 2,
    })?;
    let opening = match finding {
        Finding::Holds => "The verdict holds under weaker play",
        Finding::Changes => "The verdict changes under weaker play, so skill matters here",
        Finding::Inconclusive => "The check under weaker play is inconclusive",
    };
    let mut rates = runs.iter().map(|run| {
        format!("{} for {}", percent(run.win_rate[run.side].value), summary.sides[run.side].label)
    });
    let sentence = format!("{opening}: a novice wins {}. Stronger play was not tried.", rates.join(" and "));
    Some(AiCheck { finding, runs, sentence })
}

/// The check on a game that is all dice.
pub(super) fn needless() -> AiCheck {
    let sentence = "The players have nothing to decide, so the verdict holds whoever plays.".into();
    AiCheck { finding: Finding::Holds, runs: Vec::new(), sentence }
}

/// Whether another balance tells the same story as the usual one.
fn compare(usual: Estimate, other: Estimate) -> Finding {
    let [usual, other] =
        if usual.value < 0.5 { [usual, other].map(Estimate::complement) } else { [usual, other] };
    let (holds, changes) = if usual.value <= BALANCED[1] {
        let is_known = usual.is_within(BALANCED);
        (
            is_known && other.is_within(BALANCED),
            is_known && (other.high < BALANCED[0] || other.low > BALANCED[1]),
        )
    } else {
        let is_known = usual.low > 0.5;
        (is_known && other.low > 0.5, is_known && (other.high < 0.5 || other.is_within(BALANCED)))
    };
    match (holds, changes) {
        (true, _) => Finding::Holds,
        (_, true) => Finding::Changes,
        _ => Finding::Inconclusive,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_clear_evidence_holds_or_changes_a_verdict() {
        let finding = |usual, other, of| compare(Estimate::rate(usual, 10_000), Estimate::rate(other, of));
        assert_eq!(finding(1200, 300, 1000), Finding::Holds);
        assert_eq!(finding(1200, 700, 1000), Finding::Changes);
        assert_eq!(finding(1200, 4, 10), Finding::Inconclusive);
        assert_eq!(finding(5000, 505, 1000), Finding::Holds);
        assert_eq!(finding(5000, 300, 1000), Finding::Changes);
        assert_eq!(finding(5000, 550, 1000), Finding::Inconclusive);
    }
}
