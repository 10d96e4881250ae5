use sandtable_table::*;

use crate::scene::*;

fn lone(terrain: Vec<Terrain>, x: f32, y: f32) -> Scene {
    let mut scene = Scene::new(terrain);
    scene.add(0, open(x, y), NORTH);
    scene
}

fn order(goal: Goal, reach: f32) -> March<'static> {
    March { piece: 0, goal, face: None, reach, exact: false, going: &[] }
}

#[test]
fn a_move_goes_as_far_as_its_reach_and_faces_along_it() {
    let mut scene = lone(vec![], 10.0, 10.0);
    let route = scene.march(0, to(20.0, 10.0), 6.0);
    assert_eq!(
        (route.spot, route.end.facing, route.length, route.arrived),
        (open(16.0, 10.0), EAST, 6.0, false)
    );
    let route = scene.order(March { face: Some(at(20.0, 0.0)), ..order(to(20.0, 10.0), 6.0) });
    assert_eq!(
        (route.spot, route.end.facing, route.length, route.arrived),
        (open(20.0, 10.0), SOUTH, 4.0, true)
    );
}

#[test]
fn an_exact_move_overshoots_until_the_table_ends() {
    let mut scene = lone(vec![], 10.0, 10.0);
    let route = scene.order(March { exact: true, ..order(to(10.0, 12.0), 7.0) });
    assert_eq!((route.spot, route.arrived), (open(10.0, 17.0), true));
    assert_near(
        scene.order(March { exact: true, ..order(to(10.0, 20.0), UNLIMITED) }).end.centre.y,
        47.5,
        0.01,
    );
}

#[test]
fn a_goal_underfoot_is_a_turn_if_there_is_room() {
    let mut scene = lone(vec![], 10.0, 10.0);
    let turn = March { face: Some(at(30.0, 10.0)), ..order(to(10.0, 10.0), 6.0) };
    let friend = scene.add(0, open(10.0, 11.5), NORTH);
    assert_eq!(scene.order(turn).end.facing, NORTH);
    scene.board.lift(friend);
    let route = scene.order(turn);
    assert_eq!((route.end.facing, route.length), (EAST, 0.0));
}

#[test]
fn slow_ground_costs_more_and_roads_less() {
    for (rate, end) in [(0.5, 14.0), (2.0, 18.0)] {
        let mut scene = lone(vec![plain(block(0.0, 12.0, 48.0, 16.0), rate)], 10.0, 10.0);
        assert_near(scene.way(open(10.0, 10.0), open(10.0, 20.0)).cost, 6.0 + 4.0 / rate, 1e-3);
        let route = scene.march(0, to(10.0, 30.0), 6.0);
        assert_near(route.end.centre.y, end, 1e-3);
        assert_eq!(members(route.crossed), [0]);
        assert!(scene.march(0, to(10.0, 30.0), 6.0).crossed.is_empty());
    }
}

#[test]
fn a_halting_feature_stops_one_move_and_not_the_next() {
    for shape in [block(0.0, 12.0, 48.0, 16.0), line(&[(0.0, 12.0), (48.0, 12.0)])] {
        let mut scene = lone(vec![halting(plain(shape, 1.0))], 10.0, 10.0);
        let route = scene.march(0, to(10.0, 18.0), 9.0);
        assert_near(route.end.centre.y, 12.0, 0.03);
        assert_eq!(members(route.crossed), [0]);
        assert_eq!(members(scene.board.pieces_at(&scene.ground, 0)), [0]);
        assert!(scene.march(0, to(10.0, 18.0), 9.0).arrived);
    }
}

fn river(gap: f32) -> Vec<Terrain> {
    vec![plain(block(0.0, 20.0, 36.0, 26.0), 0.0), plain(block(36.0 + gap, 20.0, 48.0, 26.0), 0.0)]
}

#[test]
fn the_only_ford_is_found_however_narrow_it_is_and_however_short_the_moves() {
    for gap in [6.0, 2.0, 0.5] {
        for reach in [1.0, 3.5, 6.0, 100.0] {
            let mut scene = lone(river(gap), 10.0, 10.0);
            let cost = scene.way(open(10.0, 10.0), open(10.0, 36.0)).cost;
            assert_near(cost, 62.0, 1.0);
            let moves = scene.moves_to(0, to(10.0, 36.0), reach);
            assert!(moves as f32 <= cost * 1.25 / reach + 1.0, "{moves} moves of {reach} by a gap of {gap}");
            assert_eq!(scene.board.footprint(0).half, at(2.0, 0.5));
        }
    }
}

#[test]
fn with_no_ford_a_piece_stops_on_the_bank() {
    let mut scene = lone(river(0.0), 10.0, 10.0);
    assert_eq!(scene.way(open(10.0, 10.0), open(10.0, 36.0)).cost, f32::INFINITY);
    assert!(!scene.march(0, to(10.0, 36.0), 30.0).arrived);
    assert_eq!(members(scene.board.beside(&scene.ground, 0)), [0]);
    assert_eq!(scene.march(0, to(10.0, 36.0), 30.0).length, 0.0);
    scene.going[0].rate = 1.0;
    assert!(scene.march(0, to(10.0, 36.0), 30.0).arrived);
}

#[test]
fn a_piece_finds_its_way_out_of_a_hollow() {
    let cup = [
        (14.0, 14.0),
        (16.0, 14.0),
        (16.0, 28.0),
        (32.0, 28.0),
        (32.0, 14.0),
        (34.0, 14.0),
        (34.0, 30.0),
        (14.0, 30.0),
    ];
    for shape in [Shape::Area(points(&cup)), line(&cup[1..5])] {
        for reach in [2.0, 6.0] {
            let mut scene = lone(vec![plain(shape.clone(), 0.0)], 23.0, 26.0);
            assert!(scene.way(open(23.0, 26.0), open(24.0, 34.0)).cost > 35.0);
            assert!(scene.moves_to(0, to(24.0, 34.0), reach) as f32 * reach < 60.0);
        }
    }
}

#[test]
fn a_piece_can_leave_ground_that_has_closed_under_it() {
    let (may_close, _) = plain(block(5.0, 5.0, 15.0, 15.0), 0.0);
    let mut scene = lone(vec![(may_close, 1.0)], 10.0, 10.0);
    scene.going[0].rate = 0.0;
    assert!(scene.board.violation(&scene.ground, |_| scene.going.clone()).unwrap().contains("impassable"));
    assert!(scene.march(0, to(10.0, 20.0), 12.0).arrived);
}

#[test]
fn a_piece_steps_round_a_line_of_others_unless_it_passes_friends() {
    for side in [0, 1] {
        let mut scene = lone(vec![], 24.0, 10.0);
        for x in [20.0, 24.0, 28.0] {
            scene.add(side, open(x, 14.0), NORTH);
        }
        let route = scene.march(0, to(24.0, 18.0), 20.0);
        assert!(route.arrived && route.end.facing == NORTH);
        assert_near(route.length, 16.0, 0.5);
        scene.set(20, open(24.0, 10.0), NORTH).unwrap();
        assert_eq!(scene.march(20, to(24.0, 16.0), 6.0).arrived, side == 0);
    }
}

#[test]
fn a_crowd_files_through_a_gap() {
    let mut scene = Scene::new(river(3.0));
    let spots =
        (0..10_u8).map(|index| at(20.0 + f32::from(index % 5) * 4.5, 10.0 + f32::from(index / 5) * 2.0));
    let crowd: Vec<_> = spots.map(|spot| scene.add(0, Spot::Open(spot), NORTH)).collect();
    for _ in 0..16 {
        for &piece in &crowd {
            scene.march(piece, to(30.0, 42.0), 6.0);
        }
    }
    assert!(crowd.iter().all(|&piece| scene.board.centre(piece).y > 30.0));
}

#[test]
fn a_retreat_is_straight_and_says_whether_it_went_the_whole_way() {
    let mut scene = lone(vec![], 10.0, 10.0);
    let away = Goal::AwayFrom(at(10.0, 20.0));
    let route = scene.march(0, away, 4.0);
    assert_eq!((route.spot, route.end.facing, route.arrived), (open(10.0, 6.0), NORTH, true));
    let friend = scene.add(0, open(11.0, 3.0), NORTH);
    let route = scene.march(0, away, 4.0);
    assert!(!route.arrived && route.end.centre.abs_diff_eq(at(10.0, 4.0), 0.01));
    scene.board.lift(friend);
    let route = scene.march(0, away, 4.0);
    assert!(!route.arrived && route.end.centre.abs_diff_eq(at(10.0, 0.5), 0.01));
}

#[test]
fn placing_names_what_is_in_the_way() {
    let mut scene = lone(river(2.0), 10.0, 10.0);
    assert_eq!(scene.set(2, open(1.0, 10.0), NORTH), Err(Obstruction::OffTable));
    assert_eq!(scene.set(2, open(10.0, 23.0), NORTH), Err(Obstruction::Impassable(0)));
    assert_eq!(scene.set(2, open(13.0, 10.0), NORTH), Err(Obstruction::Overlaps(0)));
    assert_eq!(scene.set(2, open(14.0, 10.0), NORTH), Ok(()));
}

#[test]
fn latecomers_find_room_nearby_until_an_area_is_full() {
    let mut scene = Scene::new(vec![plain(block(30.0, 30.0, 36.0, 33.0), 1.0)]);
    for piece in 0..12 {
        assert!(scene.board.place_near(&scene.ground, piece, open(10.0, 0.0), NORTH, 10, &scene.going));
        assert!(scene.board.centre(piece).distance(at(10.0, 0.0)) < 9.0 && !scene.board.engaged(piece));
    }
    let put = (0..12).filter(|&piece| scene.board.put(&scene.ground, piece, 0, &scene.going)).count();
    assert!((3..12).contains(&put));
    assert_eq!(scene.board.pieces_at(&scene.ground, 0).len(), put);
    scene.check();
}

#[test]
fn a_piece_changes_shape_only_if_there_is_room() {
    let mut scene = lone(river(5.0), 38.5, 23.0);
    assert!(!scene.board.reshape(&scene.ground, 0, at(8.0, 1.0), &scene.going));
    assert_eq!(scene.board.size(0), at(4.0, 1.0));
    assert!(scene.board.reshape(&scene.ground, 0, at(1.0, 4.0), &scene.going));
    assert_eq!(scene.board.footprint(0).half, at(0.5, 2.0));
}
