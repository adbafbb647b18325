//! Turns a model into the integers that the engine runs, and back.

use connect4_net::weights::{HALF, Head, Layer, ROW_BITS, Side, UNIT_BITS, WEIGHT_BITS};

use super::{COST, FIRST, Model, SECOND, TASTE, VALUE};

impl Model {
    /// Takes up the weights of `side`.
    pub fn resume(&mut self, side: &Side) {
        each_number(&mut side.clone(), &mut |index, bits, number| {
            [self.weights.0[index], self.average.0[index]] =
                [f32::from(number) / (1 << bits) as f32; 2];
            number
        });
        // Without a history of gradients, the first steps would be far too long.
        self.variance.0.fill(1.0);
    }

    /// The average weights in integers.
    pub fn quantised(&self) -> Side {
        let mut side = Side::blank();
        each_number(&mut side, &mut |index, bits, _| {
            (self.average.0[index] * (1 << bits) as f32).round() as i16
        });
        side
    }
}

/// Given a number's index among a model's, its bits of fraction and its value, gives its new value.
type Visit<'v> = dyn FnMut(usize, u32, i16) -> i16 + 'v;

fn each_number(side: &mut Side, visit: &mut Visit<'_>) {
    for (index, weight) in side.rows.iter_mut().flat_map(|row| &mut row.0).enumerate() {
        *weight = visit(index, ROW_BITS, (*weight).into()) as i8;
    }
    each_of_layer(&mut side.first, FIRST, ROW_BITS, visit);
    each_of_layer(std::slice::from_mut(&mut side.second), SECOND, UNIT_BITS, visit);
    each_of_layer(&mut side.taste, TASTE, UNIT_BITS, visit);
    for (start, Head { weights, bias }) in [(VALUE, &mut side.value), (COST, &mut side.cost)] {
        for (index, weight) in (start..).zip(weights) {
            *weight = visit(index, WEIGHT_BITS, *weight);
        }
        *bias = visit(start + HALF, UNIT_BITS, *bias);
    }
}

fn each_of_layer<const PAIRS: usize>(
    halves: &mut [Layer<PAIRS>],
    start: usize,
    input_bits: u32,
    visit: &mut Visit<'_>,
) {
    let outputs = halves.len() * HALF;
    for output in 0..outputs {
        let (layer, unit) = (&mut halves[output / HALF], output % HALF);
        for input in 0..2 * PAIRS {
            let weight = &mut layer.weights[input / 2].0[2 * unit + input % 2];
            *weight = visit(
                start + input * outputs + output,
                WEIGHT_BITS + UNIT_BITS - input_bits,
                *weight,
            );
        }
        let bias = &mut layer.biases[unit];
        *bias = visit(start + 2 * PAIRS * outputs + output, UNIT_BITS, *bias);
    }
}

#[test]
fn weights_come_back_from_a_model_unchanged() {
    use connect4_net::weights::Weights;

    let resumed = Weights::built_in().0.each_ref().map(|side| {
        let mut model = Model::new(&mut connect4_rules::Rng::new(1));
        model.resume(side);
        model.quantised()
    });
    assert!(Weights(resumed).to_bytes() == Weights::built_in().to_bytes());
}
