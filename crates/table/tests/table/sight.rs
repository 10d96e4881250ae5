use crate::scene::*;

#[test]
fn a_wood_hides_those_behind_it_but_not_those_in_it() {
    let mut scene = Scene::new(vec![
        tall(plain(block(20.0, 20.0, 28.0, 28.0), 1.0)),
        plain(block(0.0, 15.0, 48.0, 16.0), 1.0),
    ]);
    let [south, inside, north, east] = [(24.0, 10.0), (24.0, 24.0), (24.0, 40.0), (40.0, 24.0)]
        .map(|(x, y)| scene.add(0, open(x, y), NORTH));
    let Scene { ground, board, .. } = &scene;
    assert_eq!([inside, north, east].map(|other| board.sees(ground, south, other)), [true, false, true]);
    assert!(
        ground.blocks_sight(at(24.0, 10.0), at(24.0, 40.0))
            && !ground.blocks_sight(at(24.0, 10.0), at(24.0, 24.0))
    );
    assert_eq!(members(board.features_between(ground, south, north)), [0, 1]);
    assert_eq!(members(board.pieces_between(ground, north, south)), [inside]);
    assert!(board.pieces_between(ground, south, inside).is_empty());
    assert_eq!(members(board.ground_of(inside)), [0]);
    assert_eq!(
        [south, inside, east].map(|piece| board.distance_to_feature(ground, piece, 0)),
        [9.5, 0.0, 10.0]
    );
}

#[test]
fn a_hedge_hides_nothing_from_a_piece_astride_it_or_above_it() {
    let mut scene = Scene::new(vec![
        tall(plain(line(&[(0.0, 20.0), (48.0, 20.0)]), 1.0)),
        place(block(30.0, 5.0, 40.0, 10.0), 1, 10),
    ]);
    let beyond = scene.add(1, open(24.0, 30.0), SOUTH);
    let watchers =
        [open(10.0, 18.0), open(20.0, 19.8), scene.ground.spot_in(1)].map(|spot| scene.add(0, spot, NORTH));
    assert_eq!(watchers.map(|piece| scene.board.sees(&scene.ground, piece, beyond)), [false, true, true]);
}
