//! These hold with the feature `os` and without.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use flipdeck_runtime::{Allowance, Budget, Halt, Monitor, Pace, Pages, Resource, Rounds, Threads};

fn on_threads(count: usize) -> Arc<Budget> {
    let threads = Threads::new(count.try_into().unwrap()).into();
    Budget::new(&Allowance { threads, ..Allowance::default() })
}

#[test]
fn memory_is_held_until_it_is_dropped_and_the_monitor_sees_its_peak() {
    let monitor = Monitor::new();
    let allowance = Allowance { memory: Some(100), monitor: Some(monitor.clone()), ..Allowance::default() };
    let budget = Budget::new(&allowance);
    let held = budget.hold(70).unwrap();
    assert_eq!((budget.spare_memory(), budget.hold(31).err()), (30, Some(Halt::OUT_OF_MEMORY)));
    drop(held);
    assert!(budget.hold(80).is_ok());
    drop(budget);
    assert_eq!(monitor.peak_memory(), 80);
}

#[test]
fn a_check_tells_the_time_limit_from_cancelling() {
    let monitor = Monitor::new();
    let within =
        |time| Budget::new(&Allowance { time, monitor: Some(monitor.clone()), ..Allowance::default() });
    assert_eq!(within(Some(Duration::MAX)).check(), Ok(()));
    assert_eq!(within(Some(Duration::ZERO)).check(), Err(Halt::Spent(Resource::Time)));
    monitor.cancel();
    assert_eq!(within(None).check(), Err(Halt::Cancelled));
}

#[test]
fn results_come_in_order_on_any_number_of_threads() {
    for budget in [on_threads(1), on_threads(3)] {
        let squares = budget.try_map(100, |index| Ok::<_, Halt>(index * index));
        assert_eq!(squares, Ok(Vec::from_iter((0..100).map(|index| index * index))));
        let failing = budget.try_map(100, |index| if index == 57 { Err(Halt::Cancelled) } else { Ok(()) });
        assert_eq!(failing, Err(Halt::Cancelled));

        let mut rounds = Rounds::new(3..1000, 10, Pace { grain: 7, max_round: Some(100) }, &budget);
        let mut visited = Vec::new();
        while let Some(ranges) = rounds.next_round(|range, _| Ok::<_, Halt>(range)).unwrap() {
            visited.extend(ranges.into_iter().flatten());
        }
        assert_eq!(visited, Vec::from_iter(10..1000));
    }
    assert_eq!(on_threads(3).threads().count(), if cfg!(feature = "os") { 3 } else { 1 });
}

#[test]
fn pages_are_zeroed_or_refused() {
    for words in [0, 5, 1 << 19] {
        let pages = Pages::zeroed(words).unwrap();
        assert!(pages.len() == words && pages.iter().all(|word| word.load(Relaxed) == 0));
    }
    assert!(Pages::zeroed(usize::MAX / 4).is_none());
}
