use sandtable_table::*;

use crate::scene::*;

fn grid(surface: Surface, terrain: Vec<Terrain>) -> Scene {
    Scene::on(surface, surface.extent(9, 9), terrain)
}

fn cell(surface: Surface, column: i32, row: i32) -> Spot {
    Spot::Open(surface.cell_centre(column, row))
}

#[test]
fn a_cell_holds_one_piece_and_distance_is_in_steps() {
    for (surface, steps) in [(Surface::Squares, 7.0), (Surface::Hexes, 5.0)] {
        let mut scene = grid(surface, vec![]);
        let corner = scene.add(0, open(0.4, 0.7), heading(80.0));
        assert_eq!(
            (scene.board.spot(corner), scene.board.footprint(corner).facing),
            (cell(surface, 0, 0), EAST)
        );
        assert_eq!(scene.set(1, cell(surface, 0, 0), NORTH), Err(Obstruction::Overlaps(corner)));
        for (column, row) in [(9, 0), (9, 1), (0, 9), (-1, 1)] {
            assert_eq!(scene.set(1, cell(surface, column, row), NORTH), Err(Obstruction::OffTable));
        }
        scene.add(1, cell(surface, 3, 4), SOUTH);
        assert_eq!(scene.board.distance(&scene.ground, 0, 1), steps);
        assert_eq!(scene.way(cell(surface, 0, 0), cell(surface, 3, 4)).cost, steps);
        assert!(scene.board.place_near(&scene.ground, 2, cell(surface, 0, 0), NORTH, 1, &[]));
        assert_eq!(scene.board.distance(&scene.ground, 0, 2), 1.0);
    }
}

#[test]
fn only_a_charge_ends_next_to_an_enemy() {
    for surface in [Surface::Squares, Surface::Hexes] {
        let mut scene = grid(surface, vec![]);
        scene.add(0, cell(surface, 0, 4), EAST);
        scene.add(1, cell(surface, 6, 4), -EAST);
        assert_eq!(scene.march(0, Goal::Spot(cell(surface, 6, 4)), 4.0).spot, cell(surface, 4, 4));
        assert!(!scene.march(0, Goal::Spot(cell(surface, 5, 4)), 1.0).arrived && !scene.board.engaged(0));
        assert!(scene.march(0, Goal::Contact(1), 2.0).arrived && scene.board.touches(0, 1));
        let away = Goal::AwayFrom(surface.cell_centre(0, 4));
        let route = scene.march(1, away, 1.0);
        assert_eq!((route.spot, route.end.facing, route.arrived), (cell(surface, 7, 4), -EAST, true));
        let route = scene.march(1, away, 2.0);
        assert_eq!((route.spot, route.arrived), (cell(surface, 8, 4), false));
    }
}

#[test]
fn steps_go_round_walls_and_pay_for_the_cells_they_enter() {
    let wall = plain(line(&[(0.0, 4.0), (8.0, 4.0)]), 0.0);
    let mut scene = grid(Surface::Squares, vec![wall, plain(block(8.0, 4.0, 9.0, 5.0), 0.5)]);
    scene.add(0, open(0.5, 3.5), NORTH);
    assert_eq!(scene.way(open(0.5, 3.5), open(0.5, 4.5)).cost, 18.0);
    assert_eq!(scene.board.distance_to_feature(&scene.ground, 0, 1), 9.0);
    assert_eq!(scene.moves_to(0, to(0.5, 4.5), 2.0), 9);
}

#[test]
fn a_halting_cell_ends_a_move() {
    let mut scene = grid(Surface::Squares, vec![halting(plain(block(0.0, 3.0, 9.0, 5.0), 1.0))]);
    scene.add(0, open(4.5, 0.5), NORTH);
    assert_eq!([0; 2].map(|_| scene.march(0, to(4.5, 8.5), 9.0).spot), [open(4.5, 3.5), open(4.5, 8.5)]);
}
