//! A replay as plain text.

use std::fmt::Write;

use itertools::Itertools;

use super::{Face, Line, Part, Replay, StepKind};

/// The column in which rule lines are cited.
const CITATIONS: usize = 84;

impl Replay {
    /// The game turn by turn, with the rule line behind each thing that happened.
    pub fn text(&self) -> String {
        let [first, second] = &self.sides;
        let mut text = format!("Game {}, seed {}: {first} against {second}\n", self.game, self.seed);
        text += "Dice marked * score, and those in (brackets) were rolled again or not kept.\n";
        let (mut turn, mut phase) = (0, "");
        for step in self.steps.iter().filter(|step| step.kind != StepKind::Deployment) {
            if step.turn != turn {
                (turn, phase) = (step.turn, "");
                self.print(&mut text, &format!("\nTURN {turn}"), None);
            }
            if step.phase != phase && !step.phase.is_empty() {
                self.print(&mut text, &format!("  -- {} --", step.phase), None);
            }
            phase = &step.phase;
            match step.kind {
                StepKind::Result => self.print(&mut text, &format!("\n{}", step.heading), None),
                _ if step.heading.is_empty() => {}
                _ => self.print(&mut text, &format!("  {}", step.heading), step.citation),
            }
            let indent = if step.heading.is_empty() { "  " } else { "      " };
            for line in &step.lines {
                self.print(&mut text, &format!("{indent}{}", line.words()), line.citation);
            }
        }
        text
    }

    fn print(&self, text: &mut String, words: &str, citation: Option<usize>) {
        match citation.map(|index| &self.citations[index]) {
            Some(cited) => writeln!(text, "{words:<CITATIONS$}  {}:{}", cited.file, cited.line),
            None => writeln!(text, "{words}"),
        }
        .expect("a string takes any text");
    }
}

impl Line {
    fn words(&self) -> String {
        let show = |Face(face, part): &Face| match part {
            Part::Plain | Part::Opposing => face.to_string(),
            Part::Scoring => format!("{face}*"),
            Part::Discarded => format!("({face})"),
        };
        let hands = self.dice.chunk_by(|a, b| (a.1 == Part::Opposing) == (b.1 == Part::Opposing));
        let dice = hands.map(|hand| format!(" [{}]", hand.iter().map(show).join(" "))).join(" v");
        let equals = if self.result.is_empty() { "" } else { " = " };
        format!("{}{dice}{equals}{}", self.text, self.result)
    }
}
