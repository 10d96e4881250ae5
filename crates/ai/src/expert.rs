//! Looking ahead: several ways to play a turn are tried on copies of the game.

use rand::Rng;
use sandtable_resolver::{Fault, Game, SeededDice, Setup, Stop};

use crate::lore::share_of_win;
use crate::players::Players;
use crate::temperament::Temperament;
use crate::{Level, Lore, Profile, Spectator, Weighed, random};

/// A playout stops after this many turns, unless the game is about to end anyway.
const HORIZON: u32 = 2;
const ENDGAME: u32 = 3;
/// What the result and a lead in points count for, beside the armies that are left.
const RESULT: f32 = 0.5;
const POINTS: f32 = 0.25;
/// How much of the evidence from earlier turns is carried to the next.
const RECALL: f32 = 0.5;
/// How many standard errors a rival must be ahead by to displace the veteran's way.
const EVIDENCE: f32 = 0.5;

/// A way to play a turn: its name, and its caution, thrift, drive and ambition as multiples of the veteran's.
type Way = (&'static str, [f32; 4]);

const WAYS: [Way; 6] = [
    ("as a veteran would", [1.0, 1.0, 1.0, 1.0]),
    ("press the attack", [0.2, 0.5, 1.5, 0.5]),
    ("keep out of harm", [2.5, 2.0, 0.5, 0.3]),
    ("stand and fight", [0.5, 1.5, 0.1, 0.1]),
    ("go for the objectives", [0.7, 1.0, 0.5, 3.0]),
    ("take what is offered", [1.2, 1.5, 0.3, 0.0]),
];

/// Plays out copies of the game between two veterans, who know nothing of the real dice.
pub struct Expert<'s> {
    game: Game<'s>,
    dice: SeededDice,
    players: Players<'s>,
    profiles: [Profile; 2],
    /// By side: the last turn planned.
    planned: [Option<u32>; 2],
    /// By side: how each way has done so far.
    records: [[Record; WAYS.len()]; 2],
}

/// How a way has done against the veteran's, on the same dice.
#[derive(Clone, Copy, Default)]
struct Record {
    playouts: f32,
    lead: f32,
    squares: f32,
    dropped: bool,
}

impl Record {
    fn faded(self) -> Self {
        Self {
            playouts: self.playouts * RECALL,
            lead: self.lead * RECALL,
            squares: self.squares * RECALL,
            dropped: false,
        }
    }

    fn mean(&self) -> f32 {
        self.lead / self.playouts.max(1.0)
    }

    fn standard_error(&self) -> f32 {
        let variance = (self.squares - self.lead * self.mean()).max(0.0) / (self.playouts - 1.0).max(1.0);
        (variance / self.playouts.max(1.0)).sqrt()
    }
}

impl<'s> Expert<'s> {
    /// An expert for the sides that want one.
    pub fn new(setup: &'s Setup, lore: &'s Lore, profiles: [Profile; 2]) -> Option<Box<Self>> {
        profiles.iter().any(|profile| profile.level == Level::Expert).then(|| {
            let players = Players::new(setup, lore, [Level::Veteran.into(); 2]);
            Box::new(Self {
                game: Game::new(setup),
                dice: SeededDice::new(setup),
                players,
                profiles,
                planned: [None; 2],
                records: Default::default(),
            })
        })
    }

    pub fn begin_game(&mut self) {
        (self.planned, self.records) = Default::default();
    }

    /// Sets how a side will play this turn, if it is an expert's and that is not yet settled.
    pub fn advise<S: Spectator>(
        &mut self,
        game: &Game<'s>,
        real: &mut Players<'s>,
        side: usize,
        spectator: &mut S,
    ) -> Result<(), Fault> {
        let turn = Some(game.state().turn());
        if self.profiles[side].level != Level::Expert
            || std::mem::replace(&mut self.planned[side], turn) == turn
        {
            return Ok(());
        }
        let mut records = self.records[side].map(Record::faded);
        let (budget, mut spent) = (self.profiles[side].playouts as usize, 0);
        loop {
            let rivals = records[1..].iter().filter(|record| !record.dropped).count();
            if rivals == 0 || spent + rivals >= budget {
                break;
            }
            let seed = real.sides[side].whim.next_u64();
            let usual = self.play_out(game, real, side, 0, seed)?;
            for (way, record) in records.iter_mut().enumerate().skip(1).filter(|(_, record)| !record.dropped)
            {
                let lead = self.play_out(game, real, side, way, seed)? - usual;
                *record = Record {
                    playouts: record.playouts + 1.0,
                    lead: record.lead + lead,
                    squares: record.squares + lead * lead,
                    ..*record
                };
                // The budget goes to the ways that may yet be best.
                record.dropped = spent >= 3 * WAYS.len() && record.mean() + record.standard_error() <= 0.0;
            }
            spent += rivals + 1;
        }
        let proven = |way: usize| {
            if records[way].playouts < 2.0 {
                0.0
            } else {
                records[way].mean() - EVIDENCE * records[way].standard_error()
            }
        };
        let best = (1..WAYS.len()).fold(0, |best, way| if proven(way) > proven(best) { way } else { best });
        self.records[side] = records;
        real.sides[side].temperament = self.temperament(side, best);
        if S::CURIOUS {
            spectator.weighed(side, &explain(&records, best));
        }
        Ok(())
    }

    fn temperament(&self, side: usize, way: usize) -> Temperament {
        let (usual, [caution, thrift, drive, ambition]) = (Temperament::of(self.profiles[side]), WAYS[way].1);
        Temperament {
            caution: usual.caution * caution,
            thrift: usual.thrift * thrift,
            drive: usual.drive * drive,
            ambition: usual.ambition * ambition,
            ..usual
        }
    }

    /// Plays the next few turns in one way, and says how well the side then stands.
    fn play_out(
        &mut self,
        from: &Game<'s>,
        real: &Players<'s>,
        side: usize,
        way: usize,
        seed: u64,
    ) -> Result<f32, Fault> {
        let (turn, limit) = (from.state().turn(), from.setup().scene.turn_limit);
        let last_turn = if limit.saturating_sub(turn) < ENDGAME { u32::MAX } else { turn + HORIZON - 1 };
        self.game.load(from.state());
        self.dice.begin_game(seed, 0);
        self.players.begin_game(seed, 1);
        self.players.sides[side].stand_in_for(&real.sides[side], seed);
        self.players.sides[side].temperament = self.temperament(side, way);
        self.players.sides[1 - side].temperament = Temperament::of(Level::Veteran.into());
        let whim = &mut self.players.sides[side].whim;
        self.game.state_mut().guess_secrets(side, |options| random::pick(options, whim));
        let result = loop {
            match self.players.advance(&mut self.game, &mut self.dice, &mut ())? {
                Stop::Menu(prompt) => self.players.order(&mut self.game, &prompt, &mut ())?,
                Stop::Choice(question) => self.players.answer(&mut self.game, question, &mut ())?,
                Stop::Over(outcome) => break share_of_win(outcome.verdict, side),
                _ if self.game.state().turn() >= last_turn => break 0.5,
                _ => {}
            }
        };
        let [own, theirs] =
            [self.game.score(side)?, self.game.score(1 - side)?].map(|it| it.unwrap_or(0.0) as f32);
        let points = (own - theirs) / (own.abs() + theirs.abs() + 2.0);
        Ok(RESULT * result + POINTS * points + self.lead_in_worth(side)?)
    }

    fn lead_in_worth(&mut self, side: usize) -> Result<f32, Fault> {
        let (setup, state) = (self.game.setup(), self.game.state());
        let mut lead = 0.0;
        for slot in (state.in_play() | state.waiting()).iter() {
            let worth = self.game.strength(slot)? as f32 * self.players.desk.memory.primer().price(slot);
            lead += if setup.side(slot) == side { worth } else { -worth };
        }
        Ok(lead)
    }
}

fn explain(records: &[Record], best: usize) -> Vec<Weighed> {
    let weighed = |way: usize| Weighed {
        option: format!("this turn, {}", WAYS[way].0),
        worth: records[way].mean() * 100.0,
        why: match way {
            0 => "what the others are measured against".into(),
            _ => format!(
                "give or take {:.2}, over {:.0} paired playouts",
                records[way].standard_error() * 100.0,
                records[way].playouts
            ),
        },
    };
    std::iter::once(best).chain((0..records.len()).filter(|&way| way != best)).map(weighed).collect()
}
