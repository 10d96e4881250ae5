//! Following noisy gradients, by Kingma and Ba's Adam.
//!
//! Many cues rise and fall together, which makes Adam slow. So it can work along the principal axes of the
//! gradients, as in the SOAP of Vyas and others.

use nalgebra::DMatrix;
use sandtable_ai::instinct::{Cues, Layer, Network};

/// How much of the running means of a gradient and of its square is kept at each step.
const RECALL: [f32; 2] = [0.9, 0.99];
/// The axes are found again after this many steps.
const STEPS_ON_AXES: i32 = 50;
/// A direction whose gradients are less than this share of the usual size is followed more slowly.
const FAINT: f32 = 0.01;

/// A row for each neuron, and a column for each cue.
type Matrix = DMatrix<f32>;

/// For the neurons, and for the cues.
struct Axes {
    spreads: [Matrix; 2],
    axes: [Matrix; 2],
}

impl Axes {
    fn observe(&mut self, slope: &Matrix) {
        self.spreads[0] = &self.spreads[0] * RECALL[1] + slope * slope.transpose();
        self.spreads[1] = &self.spreads[1] * RECALL[1] + slope.transpose() * slope;
    }

    /// Finds the axes again, and carries over some squares that were measured along the old ones.
    fn renew(&mut self, squares: &Matrix) -> Matrix {
        let principal = |spread: &Matrix| spread.clone().cast::<f64>().symmetric_eigen().eigenvectors.cast();
        let old = std::mem::replace(&mut self.axes, self.spreads.each_ref().map(principal));
        let [rows, columns] = [0, 1].map(|it| (self.axes[it].transpose() * &old[it]).map(|it| it * it));
        rows * squares * columns.transpose()
    }

    fn along(&self, matrix: &Matrix) -> Matrix {
        self.axes[0].transpose() * matrix * &self.axes[1]
    }

    fn back(&self, matrix: &Matrix) -> Matrix {
        &self.axes[0] * matrix * self.axes[1].transpose()
    }
}

/// A network that is being trained.
pub struct Learner {
    pub network: Network,
    mean: Matrix,
    squares: Matrix,
    axes: Option<Axes>,
    steps: i32,
}

impl Learner {
    /// One whose steps are cheap.
    pub fn plain(network: Network) -> Self {
        let zeros = Matrix::zeros(Layer::default().len(), Cues::default().len());
        Self { network, mean: zeros.clone(), squares: zeros, axes: None, steps: 0 }
    }

    /// One that makes the most of each gradient.
    pub fn thorough(network: Network) -> Self {
        let identities =
            [Layer::default().len(), Cues::default().len()].map(|size| Matrix::identity(size, size));
        Self { axes: Some(Axes { spreads: identities.clone(), axes: identities }), ..Self::plain(network) }
    }

    /// Moves each weight up a gradient by about `size`, and shrinks it by `decay` times that share.
    pub fn step(&mut self, mut gradient: Network, size: f32, decay: f32) {
        self.steps += 1;
        let (rows, columns) = self.mean.shape();
        let mut slope = Matrix::from_iterator(rows, columns, gradient.weights().map(|it| *it));
        self.mean = &self.mean * RECALL[0] + &slope * (1.0 - RECALL[0]);
        let mut mean = self.mean.clone();
        if let Some(axes) = &mut self.axes {
            axes.observe(&slope);
            if self.steps < STEPS_ON_AXES || self.steps % STEPS_ON_AXES == 0 {
                self.squares = axes.renew(&self.squares);
            }
            (slope, mean) = (axes.along(&slope), axes.along(&mean));
        }
        self.squares = &self.squares * RECALL[1] + slope.map(|it| it * it * (1.0 - RECALL[1]));
        let filled = RECALL.map(|recall| 1.0 - recall.powi(self.steps));
        let size_of = |square: f32| (square / filled[1]).sqrt();
        let floor = FAINT * size_of(self.squares.mean()) + f32::EPSILON;
        let step = mean.zip_map(&self.squares, |mean, square| mean / filled[0] / (size_of(square) + floor));
        let step = self.axes.iter().fold(step, |step, axes| axes.back(&step));
        self.network.weights().zip(&step).for_each(|(it, step)| *it += size * (step - decay * *it));
    }
}
