use sandtable_table::*;

use crate::scene::*;

const YARD: usize = 0;
const HOUSE: usize = 1;
const ROOF: usize = 2;
const WALL: usize = 3;
const GATE: usize = 4;
const DOOR: usize = 5;
const LADDER: usize = 6;
const OUTSIDE: usize = 0;
const INSIDE: usize = 1;

/// A yard with a low wall to the south and a shut gate to the north, and a house with a roof to the east.
pub fn farm() -> Vec<Terrain> {
    vec![
        place(block(14.0, 18.0, 28.0, 30.0), 0, 60),
        tall(place(block(28.0, 18.0, 34.0, 30.0), 0, 20)),
        place(block(28.0, 18.0, 34.0, 30.0), 1, 10),
        portal(line(&[(15.0, 18.0), (27.0, 18.0)]), [None, Some(YARD)], true, 0.0),
        portal(line(&[(20.0, 30.0), (22.0, 30.0)]), [None, Some(YARD)], false, 0.0),
        portal(line(&[(28.0, 23.5), (28.0, 24.5)]), [Some(YARD), Some(HOUSE)], false, 1.0),
        portal(line(&[(31.0, 27.0), (32.0, 27.0)]), [Some(HOUSE), Some(ROOF)], false, 1.0),
    ]
}

fn middle(place: usize) -> Goal {
    Goal::Spot(Spot::Middle(place))
}

#[test]
fn a_shut_place_is_walked_round_and_not_entered() {
    let mut scene = Scene::new(farm());
    assert_eq!(scene.set(0, open(20.0, 24.0), NORTH), Err(Obstruction::Impassable(YARD)));
    scene.add(0, open(20.0, 10.0), NORTH);
    assert_eq!(scene.march(0, middle(YARD), UNLIMITED).length, 0.0);
    assert!(scene.march(0, to(20.0, 38.0), UNLIMITED).length > 32.0);
    assert_eq!(scene.march(0, Goal::Spot(post(GATE, OUTSIDE)), UNLIMITED).spot, post(GATE, OUTSIDE));
    assert_eq!(members(scene.board.beside(&scene.ground, 0)), [YARD, GATE]);
}

#[test]
fn a_move_goes_through_open_portals_to_the_roof_and_back_out() {
    let mut scene = Scene::new(farm());
    scene.going[GATE].rate = 1.0;
    scene.add(0, open(20.0, 10.0), NORTH);
    let route = scene.march(0, middle(ROOF), UNLIMITED);
    assert_eq!(members(route.crossed), [YARD, HOUSE, ROOF, GATE, DOOR, LADDER]);
    assert_eq!((route.arrived, scene.board.level(&scene.ground, 0)), (true, 1));
    assert_eq!(members(scene.board.ground_of(0)), [ROOF]);
    for reach in [1.0, 3.0, 6.0] {
        scene.moves_to(0, to(40.0, 10.0), reach);
        assert!(scene.moves_to(0, middle(ROOF), reach) > 5);
    }
}

#[test]
fn a_way_pays_tolls_and_names_the_first_shut_portal() {
    let mut scene = Scene::new(farm());
    let (from, to) = (open(21.0, 10.0), Spot::Middle(HOUSE));
    assert_eq!(scene.way(from, to), Way { cost: f32::INFINITY, is_direct: false, shut: None });
    scene.going[GATE].toll = 5.0;
    scene.going[WALL].toll = 10.0;
    assert_eq!(scene.way(from, to).shut, Some(post(WALL, OUTSIDE)));
    assert_near(scene.way(from, to).cost, 8.0 + 10.0 + 9.1 + 3.1, 0.1);
    scene.going[WALL].toll = 100.0;
    assert_eq!(scene.way(from, to).shut, Some(post(GATE, OUTSIDE)));
    assert_eq!(scene.way(Spot::Middle(YARD), to).shut, None);
}

#[test]
fn frontage_limits_the_attackers_at_a_wall_and_they_touch_its_defenders() {
    let mut scene = Scene::new(farm());
    let defender = scene.add(1, post(WALL, INSIDE), NORTH);
    assert_eq!(scene.board.footprint(defender).facing, SOUTH);
    let attackers = [17.0, 21.0, 25.0, 13.0, 29.0, 9.0, 33.0].map(|x| scene.add(0, open(x, 8.0), NORTH));
    let arrived = attackers.map(|piece| scene.march(piece, Goal::Contact(defender), 30.0).arrived);
    assert_eq!(arrived, [true, true, true, false, false, false, false]);
    assert_eq!(members(scene.board.touching(defender)), attackers[..3]);
    assert_eq!(scene.board.pieces_at(&scene.ground, WALL).len(), 4);
}

#[test]
fn those_who_cross_a_wall_meet_its_defenders_face_to_face() {
    let mut scene = Scene::new(farm());
    let (attacker, defender) =
        (scene.add(0, post(WALL, OUTSIDE), NORTH), scene.add(1, post(WALL, INSIDE), NORTH));
    assert!(scene.board.cross(&scene.ground, attacker, &scene.going));
    let board = &scene.board;
    assert!(board.spot(attacker) == post(WALL, INSIDE) && board.touches(attacker, defender));
    assert_eq!([board.bearing(attacker, defender), board.bearing(defender, attacker)], [0.0, 0.0]);
    assert_eq!(
        scene.march(defender, Goal::AwayFrom(scene.board.centre(attacker)), 3.0).spot,
        Spot::Middle(YARD)
    );
    assert!(!scene.board.engaged(attacker));
}

#[test]
fn a_held_post_is_not_passed_but_may_be_gone_round_or_attacked() {
    let mut scene = Scene::new(farm());
    scene.going[GATE].rate = 1.0;
    let (attacker, guard) = (scene.add(0, open(21.0, 36.0), SOUTH), scene.add(1, post(GATE, INSIDE), NORTH));
    assert_eq!(scene.march(attacker, middle(YARD), UNLIMITED).spot, post(GATE, OUTSIDE));
    let outside = scene.board.clone();
    assert_eq!(scene.march(attacker, Goal::Contact(guard), 1.0).spot, post(GATE, INSIDE));
    scene.board = outside;
    scene.going[WALL].rate = 1.0;
    assert_eq!(members(scene.march(attacker, middle(YARD), UNLIMITED).crossed), [YARD, WALL]);
}

#[test]
fn a_garrison_can_sally_against_those_at_its_gate() {
    let mut scene = Scene::new(farm());
    scene.going[GATE].rate = 1.0;
    let (besieger, garrison) =
        (scene.add(0, post(GATE, OUTSIDE), SOUTH), scene.add(1, Spot::Middle(YARD), NORTH));
    assert!(scene.march(garrison, Goal::Contact(besieger), 20.0).arrived);
    assert!(scene.board.touches(garrison, besieger));
}

#[test]
fn capacity_is_counted_for_each_side() {
    let mut scene = Scene::new(farm());
    let [first, _] = [0; 2].map(|side| scene.add(side, Spot::Middle(HOUSE), NORTH));
    assert_eq!(scene.board.room(&scene.ground, HOUSE), 0);
    assert_eq!(scene.set(10, post(DOOR, INSIDE), NORTH), Err(Obstruction::Full(HOUSE)));
    let (late, enemy) = (scene.add(0, Spot::Middle(YARD), NORTH), scene.add(1, post(GATE, INSIDE), NORTH));
    assert_eq!(scene.march(late, middle(HOUSE), UNLIMITED).spot, post(DOOR, OUTSIDE));
    assert!(scene.board.put(&scene.ground, enemy, HOUSE, &scene.going) && scene.board.touches(enemy, first));
    scene.board.lift(enemy);
    scene.board.set_figures(first, 0);
    assert!(scene.march(late, middle(HOUSE), UNLIMITED).arrived);
}

#[test]
fn pieces_at_a_post_line_it_and_then_rank_behind() {
    let mut scene = Scene::new(farm());
    let pieces = [0; 4].map(|side| scene.add(side, post(WALL, INSIDE), NORTH));
    assert_eq!(pieces.map(|piece| scene.board.centre(piece).y.floor()), [18.0, 18.0, 18.0, 19.0]);
    let enemy = scene.add(1, open(21.0, 8.0), NORTH);
    assert_eq!(members(scene.board.pieces_between(&scene.ground, pieces[3], enemy)), [pieces[0]]);
    let porter = scene.add(0, post(DOOR, OUTSIDE), NORTH);
    assert_near(scene.board.footprint(porter).half.x, 0.5, 0.01);
    assert!(scene.board.turn_to(&scene.ground, porter, at(27.5, 0.0), &scene.going));
    assert_near(scene.board.footprint(porter).facing.y, -1.0, 0.01);
}

#[test]
fn a_portal_that_halts_takes_a_move_to_reach_and_another_to_cross() {
    let mut terrain = farm();
    terrain[WALL] = halting((terrain[WALL].0.clone(), 1.0));
    let mut scene = Scene::new(terrain);
    scene.add(0, open(21.0, 10.0), NORTH);
    assert_eq!(
        [0; 2].map(|_| scene.march(0, middle(YARD), UNLIMITED).spot),
        [post(WALL, OUTSIDE), Spot::Middle(YARD)]
    );
}

#[test]
fn a_portal_drawn_off_its_wall_still_works() {
    for (west, east) in [(18.3, 18.3), (17.7, 17.7), (17.9, 18.1)] {
        let mut terrain = farm();
        terrain[WALL].0.shape = line(&[(27.0, east), (15.0, west)]);
        let mut scene = Scene::new(terrain);
        scene.add(0, open(16.0, 10.0), NORTH);
        assert!(scene.march(0, Goal::Spot(post(WALL, OUTSIDE)), 12.0).arrived);
        assert!(scene.board.cross(&scene.ground, 0, &scene.going));
        scene.check();
    }
}

#[test]
fn a_closed_place_can_be_left_but_not_entered() {
    let mut scene = Scene::new(farm());
    scene.going[GATE].rate = 1.0;
    scene.add(0, Spot::Middle(HOUSE), NORTH);
    scene.going[HOUSE].rate = 0.0;
    assert!(scene.march(0, to(10.0, 40.0), UNLIMITED).arrived);
    assert_eq!([HOUSE, ROOF].map(|place| scene.march(0, middle(place), UNLIMITED).length), [0.0, 0.0]);
}
