//! Each kind of predictor against values worked out from its equation.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use radsift_ml::predict::*;

const COLUMNS: usize = 3;

fn examples() -> [Predictor; 4] {
    let linear = Linear { weights: vec![1.0, -2.0, 0.5], bias: 0.25 };
    let share = |centroid, level| Share { centroid, level };
    // The centroids are (1, 0.2, 0) and (0, 1, 1).
    let gaussian = Gaussian {
        gains: vec![0.5, 1.0, 2.0],
        shares: vec![vec![share(0, 255)], vec![share(0, 51), share(1, 255)], vec![share(1, 255)]],
        norms: vec![0.54, 3.0],
        coefficients: vec![2.0, -1.0],
        bias: 0.1,
    };
    let interactions = vec![Interaction { first: 2, others: vec![0], weight: 3.0 }];
    let split = |column, present| Node::Split { column, present };
    let trees = vec![
        vec![split(0, 2), Node::Leaf(-1.0), split(2, 4), Node::Leaf(0.0), Node::Leaf(1.0)],
        vec![Node::Leaf(0.5)],
    ];
    [
        Predictor::Linear(linear.clone()),
        Predictor::Gaussian(gaussian),
        Predictor::Network(Network { linear, interactions }),
        Predictor::Forest(Forest { trees }),
    ]
}

#[test]
fn decisions_follow_the_equations() {
    let expected = [1.75, 0.1 + 2.0 * (-2.04f32).exp() - (-1.5f32).exp(), 4.75, 0.75];
    for (predictor, expected) in examples().iter().zip(expected) {
        assert_eq!(predictor.validate(COLUMNS), Ok(()));
        assert!(predictor.validate(COLUMNS - 1).is_err());
        assert!((predictor.decision(&[0, 2]) - expected).abs() < 1e-6, "{predictor:?}");
    }
}

#[test]
fn a_tree_that_loops_is_refused() {
    let trees = vec![vec![Node::Split { column: 0, present: 0 }, Node::Leaf(1.0)]];
    assert_eq!(Predictor::Forest(Forest { trees }).validate(1), Err(Invalid::Structure("nodes")));
}

fn rows() -> impl Strategy<Value = Vec<u32>> {
    proptest::sample::subsequence(vec![0, 1, 2, 9], 0..=4)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_contribution_is_the_fall_without_that_column(kind in 0..4usize, row in rows()) {
        let predictor = &examples()[kind];
        for (place, contribution) in predictor.contributions(&row).into_iter().enumerate() {
            let mut without = row.clone();
            without.remove(place);
            let fall = predictor.decision(&row) - predictor.decision(&without);
            prop_assert!((contribution - fall).abs() < 1e-5);
        }
    }

    #[test]
    fn a_damaged_predictor_is_refused_or_harmless(
        kind in 0..4usize, place: prop::sample::Index, byte: u8, row in rows(),
    ) {
        let mut bytes = postcard::to_stdvec(&examples()[kind]).unwrap();
        *place.get_mut(&mut bytes) = byte;
        let read = postcard::from_bytes::<Predictor>(&bytes);
        if let Some(predictor) = read.ok().filter(|p| p.validate(COLUMNS).is_ok()) {
            prop_assert!(predictor.decision(&row).is_finite());
            prop_assert!(predictor.contributions(&row).iter().all(|fall| fall.is_finite()));
        }
    }
}
