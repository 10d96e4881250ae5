use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use sandtable_table::*;

use crate::scene::*;

fn random_footprint(dice: &mut Pcg32) -> Footprint {
    let mut pair = |low: f32, high: f32| at(dice.random_range(low..high), dice.random_range(low..high));
    Footprint { centre: pair(0.0, 10.0), half: pair(0.2, 3.0), facing: heading(pair(0.0, 360.0).x) }
}

/// Points all round the edge, at most 0.03 apart.
fn rim(footprint: &Footprint) -> Vec<Vec2> {
    let corners = footprint.corners();
    let edge = |side: usize| {
        (0..200_u8).map(move |step| corners[side].lerp(corners[(side + 1) % 4], f32::from(step) / 200.0))
    };
    (0..4).flat_map(edge).collect()
}

#[test]
fn gaps_and_overlaps_agree_with_brute_force() {
    let (mut dice, mut overlaps) = (Pcg32::seed_from_u64(1), 0);
    for _ in 0..200 {
        let (a, b) = (random_footprint(&mut dice), random_footprint(&mut dice));
        let (rim_a, rim_b) = (rim(&a), rim(&b));
        let inside = |rim: &[Vec2], of: &Footprint| {
            rim.iter().any(|&it| Shape::Area(of.corners().to_vec()).contains(it))
        };
        assert_eq!(a.gap(&b), b.gap(&a));
        assert_eq!(a.overlaps(&b), inside(&rim_a, &b) || inside(&rim_b, &a), "{a:?} {b:?}");
        let nearest =
            rim_a.iter().flat_map(|p| rim_b.iter().map(|q| p.distance(*q))).fold(f32::MAX, f32::min);
        assert_near(a.gap(&b), if a.overlaps(&b) { 0.0 } else { nearest }, 0.02);
        overlaps += usize::from(a.overlaps(&b));
    }
    assert!((30..170).contains(&overlaps));
}

#[test]
fn compass_points_are_exact() {
    assert_eq!(
        [0.0, 90.0, 180.0, 270.0, -90.0, 450.0].map(heading),
        [NORTH, EAST, SOUTH, -EAST, -EAST, EAST]
    );
    assert!(heading(30.0).abs_diff_eq(at(0.5, 0.866_025), 1e-5));
}

#[test]
fn the_centre_of_a_bent_shape_is_on_it() {
    let bend = points(&[(0.0, 0.0), (10.0, 0.0), (10.0, 6.0)]);
    let river = Shape::strip(&bend, 1.0);
    assert!(river.contains(river.centre()));
    assert!(river.contains(at(10.4, -0.4)) && !river.contains(at(9.0, 1.0)));
    assert_eq!((Shape::Line(bend.clone()).centre(), Shape::Line(bend).length()), (at(8.0, 0.0), 16.0));
    assert!(Shape::circle(at(3.0, 4.0), 2.0).centre().abs_diff_eq(at(3.0, 4.0), 1e-5));
}

#[test]
fn sets_span_their_words() {
    let set: PieceSet = [3, 63, 64, 255].into_iter().collect();
    assert_eq!((members(set), set.len()), (vec![3, 63, 64, 255], 4));
    let cursors = [None, Some(3), Some(63), Some(64), Some(255)];
    assert_eq!(cursors.map(|it| set.next_after(it)), [Some(3), Some(63), Some(64), Some(255), None]);
    assert_eq!(members(set.without([63, 255].into_iter().collect())), [3, 64]);
}

#[test]
fn a_flawed_feature_is_named() {
    let (door, hall) = (line(&[(5.0, 5.0), (6.0, 5.0)]), block(1.0, 1.0, 20.0, 20.0));
    for ((feature, _), cause) in [
        (plain(block(1.0, 1.0, 1.0, 5.0), 1.0), Flaw::NoArea),
        (plain(Shape::strip(&[], 1.0), 1.0), Flaw::NoArea),
        (plain(line(&[(1.0, 1.0)]), 1.0), Flaw::NoLength),
        (plain(block(1.0, 1.0, f32::NAN, 5.0), 1.0), Flaw::FarAway),
        (place(door.clone(), 0, 5), Flaw::PlaceIsLine),
        (portal(hall.clone(), [Some(0), None], false, 1.0), Flaw::PortalIsArea),
        (portal(door.clone(), [None, None], false, 1.0), Flaw::BadJoin),
        (portal(door.clone(), [Some(0), Some(7)], false, 1.0), Flaw::BadJoin),
        (portal(door.clone(), [Some(0), None], false, 1.0), Flaw::NoOpenGround),
    ] {
        let ground =
            Ground::new(Surface::Measured, at(30.0, 30.0), vec![place(hall.clone(), 0, 5).0, feature]);
        assert_eq!(ground.unwrap_err(), GroundError { feature: Some(1), cause });
    }
}

#[test]
fn a_table_past_its_limits_is_refused() {
    let cause = |surface, size, features| Ground::new(surface, size, features).unwrap_err().cause;
    let wood = plain(block(1.0, 1.0, 2.0, 2.0), 1.0).0;
    assert_eq!(cause(Surface::Measured, at(0.0, 9.0), vec![]), Flaw::NoSize);
    assert_eq!(cause(Surface::Hexes, at(900.0, 900.0), vec![]), Flaw::TooManyCells);
    assert_eq!(cause(Surface::Measured, at(9.0, 9.0), vec![wood; MAX_FEATURES + 1]), Flaw::TooManyFeatures);
    assert_eq!(
        cause(Surface::Squares, at(9.0, 9.0), vec![place(block(1.0, 1.0, 2.0, 2.0), 0, 1).0]),
        Flaw::PlaceOnGrid
    );
}
