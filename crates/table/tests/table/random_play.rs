use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use sandtable_table::*;

use crate::places::farm;
use crate::scene::*;

const SIZE: Vec2 = Vec2::splat(48.0);

fn country() -> Vec<Terrain> {
    vec![
        tall(plain(Shape::circle(at(12.0, 33.0), 5.0), 0.0)),
        plain(Shape::strip(&points(&[(-1.0, 20.0), (14.0, 23.0), (22.0, 21.0)]), 2.0), 0.0),
        plain(Shape::strip(&points(&[(24.0, 21.0), (49.0, 27.0)]), 2.0), 0.0),
        halting(tall(plain(Shape::circle(at(34.0, 12.0), 6.0), 0.5))),
        plain(Shape::strip(&points(&[(23.0, 0.0), (23.0, 48.0)]), 1.5), 1.5),
        tall(plain(line(&[(30.0, 34.0), (38.0, 36.0), (36.0, 42.0)]), 0.0)),
    ]
}

fn random_point(dice: &mut Pcg32) -> Vec2 {
    at(dice.random_range(-2.0..50.0), dice.random_range(-2.0..50.0))
}

fn random_order(scene: &Scene, dice: &mut Pcg32) -> March<'static> {
    let (piece, features) = (dice.random_range(0..24), scene.ground.features().len());
    let goal = match dice.random_range(0..8) {
        0 => Goal::AwayFrom(random_point(dice)),
        1..=3 => Goal::Contact(dice.random_range(0..12) * 2 + 1 - piece % 2),
        4 | 5 if features > 0 => {
            Goal::Spot(scene.ground.spot_from(dice.random_range(0..features), scene.board.spot(piece)))
        }
        _ => Goal::Spot(Spot::Open(random_point(dice))),
    };
    let face = dice.random_bool(0.2).then(|| random_point(dice));
    let reach = if dice.random_bool(0.1) { UNLIMITED } else { dice.random_range(0.0..14.0) };
    March { piece, goal, face, reach, exact: dice.random_bool(0.2), going: &[] }
}

/// Does one random thing to the board or its portals, other than a move.
fn meddle(scene: &mut Scene, dice: &mut Pcg32) {
    let Scene { ground, board, going, .. } = scene;
    let (piece, point, feature) = (dice.random_range(0..24), random_point(dice), dice.random_range(0..8));
    match (dice.random_range(0..6), ground.features().get(feature).map(|it| it.role)) {
        (0, _) => _ = board.turn_to(ground, piece, point, going),
        (1, _) => {
            _ = board.reshape(
                ground,
                piece,
                at(dice.random_range(0.7..8.0), dice.random_range(0.7..3.0)),
                going,
            )
        }
        (2, _) => _ = board.cross(ground, piece, going),
        (3, Some(_)) => _ = board.put(ground, piece, feature, going),
        (4, Some(Role::Portal { .. })) => going[feature].rate = 1.0 - going[feature].rate,
        _ => {
            board.lift(piece);
            assert!(board.place_near(ground, piece, Spot::Open(point), heading(point.x * 9.0), 10, going));
        }
    }
}

fn play_at_random(mut scene: Scene) {
    let mut dice = Pcg32::seed_from_u64(7);
    for piece in 0..24 {
        assert!(scene.board.place_near(
            &scene.ground,
            piece,
            Spot::Open(random_point(&mut dice)),
            NORTH,
            10,
            &scene.going
        ));
    }
    let (mut moves, mut contacts) = (0, 0);
    for round in 0..5000 {
        meddle(&mut scene, &mut dice);
        let march = random_order(&scene, &mut dice);
        let (start, from) = (scene.board.centre(march.piece), scene.board.spot(march.piece));
        if round % 20 == 0 {
            let march = March { going: &scene.going, ..march };
            let fresh = Router::new(&scene.ground).plan(&scene.ground, &scene.board, &march);
            assert_eq!(
                fresh,
                scene.router.plan(&scene.ground, &scene.board, &march),
                "the cache changed an answer"
            );
        }
        let route = scene.order(march);
        assert!(route.length <= march.reach * 1.5 + 0.01, "{march:?} {route:?}");
        if let (Spot::Open(_), Spot::Open(end)) = (from, route.spot) {
            let stayed_out = route.crossed.iter().all(|it| scene.ground.features()[it].role == Role::Plain);
            assert!(!stayed_out || start.distance(end) <= route.length + 0.02, "{march:?} {route:?}");
            assert!(scene.way(from, route.spot).cost.is_finite(), "{start} {march:?} {route:?}");
        }
        match march.goal {
            Goal::Contact(target) => {
                assert_eq!(route.arrived, scene.board.touches(march.piece, target), "{march:?} {route:?}")
            }
            Goal::Spot(spot) if spot == route.spot => {}
            _ => assert!(route.length == 0.0 || !scene.board.engaged(march.piece), "{march:?} {route:?}"),
        }
        moves += usize::from(route.length > 0.0);
        contacts += usize::from(route.length > 0.0 && scene.board.engaged(march.piece));
    }
    assert!(moves > 3500 && contacts > 100, "{moves} moves and {contacts} contacts");
}

#[test]
fn a_bare_table_stays_legal() {
    play_at_random(Scene::new(vec![]));
}

#[test]
fn broken_country_stays_legal() {
    play_at_random(Scene::new(country()));
}

#[test]
fn a_siege_stays_legal() {
    play_at_random(Scene::new(farm()));
}

#[test]
fn squares_stay_legal() {
    play_at_random(Scene::on(Surface::Squares, SIZE, country()));
}

#[test]
fn hexes_stay_legal() {
    play_at_random(Scene::on(Surface::Hexes, SIZE, country()));
}

/// Plays random orders on one table and their images on another, where `image` maps each point.
fn assert_alike(image: impl Fn(Vec2) -> Vec2) {
    let reflect = |(feature, rate): Terrain| {
        let points = feature.shape.points().iter().map(|&point| image(point)).collect();
        let shape =
            if matches!(feature.shape, Shape::Area(_)) { Shape::Area(points) } else { Shape::Line(points) };
        (Feature { shape, ..feature }, rate)
    };
    let (mut scene, mut mirror) =
        (Scene::new(country()), Scene::new(country().into_iter().map(reflect).collect()));
    let (mut dice, mut unlike) = (Pcg32::seed_from_u64(3), 0);
    for _ in 0..2000 {
        for piece in 0..24 {
            let (point, facing) = (random_point(&mut dice), heading(dice.random_range(0.0..360.0)));
            scene.board.lift(piece);
            mirror.board.lift(piece);
            if scene.set(piece, Spot::Open(point), facing).is_ok() {
                mirror.set(piece, Spot::Open(image(point)), image(facing) - image(Vec2::ZERO)).unwrap();
            }
        }
        let march = random_order(&scene, &mut dice);
        let goal = match march.goal {
            Goal::Spot(spot) => Goal::Spot(Spot::Open(image(scene.ground.point_of(spot)))),
            Goal::AwayFrom(point) => Goal::AwayFrom(image(point)),
            contact @ Goal::Contact(_) => contact,
        };
        let (route, echo) =
            (scene.order(march), mirror.order(March { goal, face: march.face.map(&image), ..march }));
        let agree = route.arrived == echo.arrived && image(route.end.centre).distance(echo.end.centre) < 0.02;
        unlike += usize::from(scene.board.on_table().contains(march.piece) && !agree);
    }
    assert!(unlike <= 2, "{unlike} moves differed by more than rounding can tip");
}

#[test]
fn a_reflected_table_plays_alike() {
    assert_alike(|point| at(point.x, SIZE.y - point.y));
}

#[test]
fn a_table_turned_round_plays_alike() {
    assert_alike(|point| SIZE - point);
}

#[test]
fn a_lone_piece_of_any_shape_gets_wherever_there_is_a_way() {
    let mut dice = Pcg32::seed_from_u64(11);
    for terrain in [country(), farm()] {
        let mut scene = Scene::new(terrain);
        scene.going.iter_mut().skip(3).take(2).for_each(|going| going.rate = 1.0);
        for _ in 0..3000 {
            let Scene { ground, board, going, .. } = &mut scene;
            board.lift(0);
            board.reshape(ground, 0, at(dice.random_range(0.7..10.0), dice.random_range(0.7..3.0)), going);
            let [goal, start] = [0; 2].map(|_| {
                assert!(board.place_near(ground, 0, Spot::Open(random_point(&mut dice)), NORTH, 10, going));
                board.spot(0)
            });
            let (cost, reach) = (scene.way(start, goal).cost, dice.random_range(1.0..9.0));
            let (moves, point) = ((cost * 1.5 / reach) as usize + 4, scene.ground.point_of(goal));
            let is_there = |route: Route| route.end.centre.distance(point) <= route.end.half.length() + 0.5;
            assert!(cost.is_finite());
            let arrives = (0..moves).any(|_| is_there(scene.march(0, Goal::Spot(goal), reach)));
            assert!(
                arrives,
                "{start:?} to {goal:?} by {reach} got to {:?} of {}",
                scene.board.footprint(0),
                scene.board.size(0)
            );
        }
    }
}
