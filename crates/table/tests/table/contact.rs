use sandtable_table::*;

use crate::scene::*;

/// Piece 1 stands in the middle of the table, facing south.
fn target() -> Scene {
    let mut scene = Scene::new(vec![]);
    scene.add(1, open(24.0, 24.0), SOUTH);
    scene
}

#[test]
fn a_charge_needs_the_gap_and_no_more() {
    let mut scene = target();
    scene.add(0, open(24.0, 17.0), NORTH);
    assert_eq!(scene.board.distance(&scene.ground, 0, 1), 6.0);
    let start = scene.board.clone();
    assert!(!scene.march(0, Goal::Contact(1), 5.99).arrived && !scene.board.engaged(0));
    scene.board = start;
    assert!(scene.march(0, Goal::Contact(1), 6.0).arrived);
    assert!(scene.board.touches(1, 0) && scene.board.distance(&scene.ground, 0, 1) == 0.0);
}

#[test]
fn a_charge_ends_flush_with_the_edge_that_faces_it() {
    for (from, facing, aspect) in
        [(open(27.0, 17.0), NORTH, 0), (open(15.0, 25.0), EAST, 1), (open(23.0, 30.0), SOUTH, 2)]
    {
        let mut scene = target();
        scene.add(0, from, heading(20.0));
        assert_eq!(scene.board.aspect(1, 0), aspect);
        assert_eq!(scene.march(0, Goal::Contact(1), 12.0).end.facing, facing);
        assert_eq!((scene.board.aspect(1, 0), scene.board.touches(0, 1)), (aspect, true));
    }
}

#[test]
fn attackers_share_an_edge_and_then_lap_round() {
    let mut scene = target();
    let attackers = [22.0, 26.0, 18.0, 30.0, 14.0].map(|x| scene.add(0, open(x, 16.0), NORTH));
    let aspects = attackers.map(|piece| {
        assert!(scene.march(piece, Goal::Contact(1), 30.0).arrived, "piece {piece}");
        scene.board.aspect(1, piece)
    });
    assert_eq!(aspects, [0, 0, 1, 1, 2]);
    assert_eq!(members(scene.board.touching(1)), attackers);
    scene.board.lift(1);
    assert!(attackers.iter().all(|&piece| !scene.board.engaged(piece)));
}

#[test]
fn an_ordinary_move_stops_short_of_an_enemy_and_can_break_off() {
    let mut scene = target();
    scene.add(0, open(24.0, 17.0), NORTH);
    assert!(!scene.march(0, to(24.0, 24.0), 12.0).arrived && !scene.board.engaged(0));
    assert_near(scene.board.distance(&scene.ground, 0, 1), 0.05, 0.01);
    assert_eq!(scene.march(0, to(24.0, 24.0), 12.0).length, 0.0);
    assert!(scene.march(0, Goal::Contact(1), 1.0).arrived);
    assert!(scene.march(0, to(20.0, 20.0), 6.0).arrived && !scene.board.engaged(1));
}

#[test]
fn a_defile_does_not_keep_enemies_apart() {
    let mut scene =
        Scene::new(vec![plain(block(0.0, 15.0, 23.0, 33.0), 0.0), plain(block(25.0, 15.0, 48.0, 33.0), 0.0)]);
    scene.add(0, open(10.0, 10.0), NORTH);
    scene.add(1, open(24.0, 40.0), SOUTH);
    assert!(scene.march(1, to(24.0, 24.0), 20.0).arrived);
    scene.moves_to(0, Goal::Contact(1), 6.0);
    assert!(scene.board.touches(0, 1));
}

#[test]
fn bearings_run_from_ahead_to_behind() {
    let mut scene = target();
    for (x, y, degrees) in [(24.0, 10.0, 0.0), (14.0, 14.0, 45.0), (34.0, 24.0, 90.0), (24.0, 30.0, 180.0)] {
        let other = scene.add(0, open(x, y), NORTH);
        assert_near(scene.board.bearing(1, other), degrees, 1e-4);
    }
}
