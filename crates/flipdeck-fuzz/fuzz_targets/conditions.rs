#![no_main]

use std::time::Duration;

use flipdeck_bridge::{Budget, Condition, Predeal, Query, Statistic, odds};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|text: &str| {
    text.parse::<Statistic>().err().into_iter().for_each(assert_plain);
    text.parse::<Predeal>().err().into_iter().for_each(assert_plain);
    _ = flipdeck_text::byte_size(text);
    match text.parse::<Condition>() {
        Ok(condition) => {
            let budget = Budget::new().with_time_limit(Duration::from_millis(20)).with_memory_limit(50 << 20);
            assert!(odds(&condition, &budget).ok().is_none_or(|odds| odds.probability() <= 1.0));
            assert!(Query::new(condition).odds(&budget).ok().is_none_or(|odds| odds.deals() <= odds.of()));
        }
        Err(error) => assert_plain(error),
    }
});
