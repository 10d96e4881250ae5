//! Maps, replays and pages of real scenarios.

use std::path::Path;

use sandtable_ai::{Lore, Profile};
use sandtable_scenario::{Inputs, Scenario, Settings, bundled};
use sandtable_table::Surface;

use crate::chart::{Axis, Bar, Bars, Chart, Colour};
use crate::map::deployment_chart;
use crate::{Detail, Replay, StudyReport, Table};

fn load(scenario: impl AsRef<Path>) -> Scenario {
    let loaded = Inputs::open(scenario).and_then(|inputs| Scenario::load(&inputs, &Settings::default()));
    loaded.unwrap_or_else(|problems| panic!("{problems}"))
}

pub(crate) fn fixture(name: &str) -> Scenario {
    load(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name))
}

pub(crate) fn every_scenario() -> impl Iterator<Item = Scenario> {
    let fixtures = ["siege.toml", "hexes.toml"].into_iter().map(fixture);
    fixtures.chain(bundled().into_iter().map(|scenario| load(scenario.name)))
}

pub(crate) fn replay(scenario: &Scenario, game: u64, detail: Detail) -> Replay {
    Replay::record(&scenario.setup, &Lore::new(&scenario.setup), [Profile::default(); 2], 1, game, detail)
}

#[test]
fn every_map_is_legible() {
    for scenario in every_scenario() {
        let map = deployment_chart(&scenario.title, &scenario.setup);
        assert_eq!(map.is_some(), scenario.setup.scene.surface != Surface::None);
        if let Some(map) = map {
            map.drawing().assert_legible();
        }
    }
}

#[test]
fn a_crowded_map_still_names_every_unit_and_place() {
    let scenario = fixture("siege.toml");
    let (scene, map) = (&scenario.setup.scene, deployment_chart("", &scenario.setup).unwrap());
    let words = map.drawing().words();
    let places = scene.terrain.iter().filter(|feature| feature.capacity.is_some()).map(|place| &place.name);
    for name in scene.units.iter().map(|unit| &unit.name).chain(places) {
        let start: String = name.chars().take(15).collect();
        let by_number = name.rsplit_once(' ').is_some_and(|(_, last)| words.contains(&format!("no. {last}")));
        assert!(words.contains(&start) || by_number, "{name} is not named");
    }
}

#[test]
fn a_users_text_never_becomes_markup() {
    const HOSTILE: &str = "</script><img src=x onerror='alert(1)'>\"";
    let text = || HOSTILE.to_owned();
    let bars =
        Bars { axis: Axis::count(HOSTILE), key: vec![], rows: vec![Bar::new(HOSTILE, 1.0, Colour::INK)] };
    let study = StudyReport {
        title: text(),
        headline: text(),
        lines: vec![format!("Try `{HOSTILE}`.")],
        charts: vec![("bars".into(), Chart::new(HOSTILE, HOSTILE).with(bars))],
        tables: vec![Table { title: text(), headings: vec![text()], rows: vec![vec![text()]] }],
        command: text(),
    };
    let files = study.files();
    assert_eq!(files.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["bars.png", "report.html"]);
    let scenario = fixture("siege.toml");
    let viewer = replay(&scenario, 0, Detail::Play).page(HOSTILE, &scenario.setup, HOSTILE);
    for page in [str::from_utf8(&files[1].1).unwrap(), &viewer] {
        assert!(
            page.contains("&lt;img src=x") && !page.contains("<img src=x") && !page.contains("<script>alert")
        );
    }
}
