use std::sync::Arc;

use super::kernel::AnyDenseKernel;
use super::*;
use crate::eval::network::kernel::AnyKernel;
use crate::position::Game;
use crate::types::Color;
use crate::variant::Variant;

/// Weights as a file has them, and their value as the format defines it, from an SFEN's text.
struct Plain {
    features: Features,
    /// The biases, and then a row for each feature.
    transformer: Vec<i16>,
    layers: [(Vec<i32>, Vec<i8>); 3],
}

impl Plain {
    fn random(features: Features) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let transformer = (0..(features.len() + 1) * 256).map(|_| random.i16(-20..24)).collect();
        let mut layer = |inputs, units, most: i8| {
            let biases = (0..units).map(|_| random.i32(-3000..3000)).collect();
            (biases, (0..inputs * units).map(|_| random.i8(!most..=most)).collect())
        };
        let layers = [layer(512, 32, 7), layer(32, 32, 63), layer(32, 1, 127)];
        Self { features, transformer, layers }
    }

    fn file(&self) -> Vec<u8> {
        let (whole, own) = match self.features {
            Features::HalfKp => (0x3E5A_A6EE, 0x5D69_D7B8_u32),
            Features::Kp => (0x5C64_64A9, 0x3F57_15FF),
        };
        let mut bytes = [0x7AF3_2F16_u32, whole, 4].map(u32::to_le_bytes).concat();
        bytes.extend(b"Test".iter().chain(&own.to_le_bytes()));
        bytes.extend(self.transformer.iter().flat_map(|it| it.to_le_bytes()));
        bytes.extend(0x6333_7156_u32.to_le_bytes());
        for (biases, weights) in &self.layers {
            bytes.extend(biases.iter().flat_map(|it| it.to_le_bytes()));
            bytes.extend(weights.iter().map(|it| it.cast_unsigned()));
        }
        bytes
    }

    fn active(&self, game: &Game, viewer: Color) -> Vec<usize> {
        let letter = |kind| game.variant().piece_letter(kind).unwrap();
        let (mut places, mut kings) = (Vec::new(), [0; 2]);
        for (at, piece) in game.pieces() {
            let square = usize::from(9 * at.file + at.rank);
            let square = if viewer == Color::First { square } else { 80 - square };
            let (enemy, letter) = (usize::from(piece.color() != viewer), letter(piece.kind()));
            let kinds = ["P", "L", "N", "S", "G", "B", "+B", "R", "+R"];
            match kinds.iter().position(|&it| it == letter) {
                None if letter == "K" => kings[enemy] = square,
                kind => places.push(90 + 162 * kind.unwrap_or(4) + 81 * enemy + square),
            }
        }
        for (owner, bases) in
            [(viewer, [1, 39, 49, 59, 69, 79, 85]), (!viewer, [20, 44, 54, 64, 74, 82, 88])]
        {
            for (kind, count) in game.hand(owner) {
                let base = bases["PLNSGBR".find(&letter(kind)).unwrap()];
                places.extend(base..base + usize::from(count));
            }
        }
        places.resize(38, 0);
        match self.features {
            Features::HalfKp => places.iter().map(|place| 1548 * kings[0] + place).collect(),
            Features::Kp => [places, vec![1548 + kings[0], 1629 + kings[1]]].concat(),
        }
    }

    fn value(&self, game: &Game) -> i32 {
        let mut values = Vec::new();
        for viewer in [game.turn(), !game.turn()] {
            let active = self.active(game, viewer);
            let row = |feature: usize, lane| i32::from(self.transformer[256 * feature + lane]);
            let sum = |lane| row(0, lane) + active.iter().map(|it| row(it + 1, lane)).sum::<i32>();
            values.extend((0..256).map(|lane| sum(lane).clamp(0, 127)));
        }
        for (biases, weights) in &self.layers {
            let unit = |(bias, weights): (&i32, &[i8])| {
                let sum =
                    bias + values.iter().zip(weights).map(|(x, &w)| x * i32::from(w)).sum::<i32>();
                if biases.len() > 1 { (sum >> 6).clamp(0, 127) } else { sum / 24 }
            };
            values = biases.iter().zip(weights.chunks(values.len())).map(unit).collect();
        }
        values[0]
    }
}

/// Positions of an even game and of one with missing pieces, in no order.
fn positions() -> Vec<Game> {
    let (mut random, mut positions) = (fastrand::Rng::with_seed(2), Vec::new());
    let handicap = "1nsgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
    for mut game in [Game::new(Variant::Shogi), Game::from_sfen(Variant::Shogi, handicap).unwrap()]
    {
        while let Some(mv) = random.choice(game.legal_moves()).filter(|_| game.moves().len() < 200)
        {
            game.try_play(mv).unwrap();
            positions.push(game.clone());
        }
    }
    random.shuffle(&mut positions[100..]);
    positions
}

#[test]
fn every_kernel_gives_the_values_that_the_format_defines() {
    let positions = positions();
    for plain in Features::ALL.map(Plain::random) {
        let expected: Vec<_> = positions.iter().map(|game| plain.value(game)).collect();
        assert!(expected.iter().collect::<std::collections::HashSet<_>>().len() > 100);
        let network = Arc::new(StandardNetwork::from_bytes(&plain.file()).unwrap());
        let kernels = AnyKernel::vectorised().chain([AnyKernel::PORTABLE]);
        let pairs =
            kernels.flat_map(|it| AnyDenseKernel::available().map(move |dense| (it, dense)));
        for (kernel, dense) in pairs {
            let mut nnue = StandardNnue::new(Arc::clone(&network), 24).using(kernel, dense);
            let value = |game: &Game| game.position().with_universal_board(|it| nnue.value(it));
            assert_eq!(positions.iter().map(value).collect::<Vec<_>>(), expected, "{dense:?}");
        }
    }
}

#[test]
fn a_damaged_file_or_another_shape_is_named() {
    let file = Plain::random(Features::Kp).file();
    let error = |bytes: &[u8]| StandardNetwork::from_bytes(bytes).err().unwrap().to_string();
    let changed = |at: usize| {
        let mut bytes = file.clone();
        bytes[at] ^= 1;
        error(&bytes)
    };
    for length in [4, 14, 18, 1000, file.len() - 1] {
        assert_eq!(error(&file[..length]), "it is damaged: it is truncated");
    }
    assert!(error(&[&file[..], &[0]].concat()).contains("bytes after its last layer"));
    assert!(changed(4).starts_with("it is a network of another shape, \"Test\""));
    assert!(changed(16).contains("do not have the shape"));
}
