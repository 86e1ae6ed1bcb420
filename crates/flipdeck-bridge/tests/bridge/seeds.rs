use std::collections::HashSet;

use flipdeck_bridge::{Budget, Condition, Dealer, Seed};

use crate::query;

const LARGEST: &str = "115792089237316195423570985008687907853269984665640564039457584007913129639935";

#[test]
fn a_seed_is_a_decimal_number_of_up_to_256_bits() {
    assert_eq!(LARGEST.parse(), Ok(Seed::from_le_bytes([255; 32])));
    for text in ["0", "18446744073709551616", LARGEST] {
        assert_eq!(text.parse::<Seed>().unwrap().to_string(), text);
    }
    assert_eq!(u64::MAX.to_string().parse(), Ok(Seed::from(u64::MAX)));
    for text in ["", "-1", "1.5", "0x10", "1_0", &LARGEST.replace("935", "936"), &"9".repeat(200)] {
        assert!(text.parse::<Seed>().is_err(), "{text}");
    }
}

#[test]
fn every_bit_of_a_seed_changes_the_draws() {
    let seeds = (0..256).map(|bit| {
        let mut bytes = [0; 32];
        bytes[bit / 8] = 1 << (bit % 8);
        Seed::from_le_bytes(bytes)
    });
    let (dealer, query) = (Dealer::new(&Condition::default(), &Budget::new()).unwrap(), query("1"));
    let hands: HashSet<_> = seeds.clone().map(|seed| dealer.hands(seed).next()).collect();
    let first_deal = |seed| query.deals(seed, &Budget::new()).unwrap().next().unwrap().unwrap();
    let deals: HashSet<_> = seeds.map(first_deal).collect();
    assert_eq!((hands.len(), deals.len()), (256, 256));
}

#[test]
fn fresh_seeds_vary_in_160_bits() {
    let seeds: Vec<_> = (0..64).map(|_| Seed::fresh().unwrap().to_le_bytes()).collect();
    let varying_bits = |byte: usize| seeds.iter().fold(0, |bits, seed| bits | seed[byte] ^ seeds[0][byte]);
    assert_eq!((0..32).map(|byte| varying_bits(byte).count_ones()).sum::<u32>(), 160);
}
