#![no_main]

use flipdeck::{AnswerTable, Board, Deal};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let graph = Board::read_graph("Al,Bo\nBo,Cy Li\n".as_bytes()).unwrap();
    let by_name = AnswerTable::new().with_deal(Deal::from_face_up(&graph, [1]).unwrap()).with_names();
    for table in [AnswerTable::new(), AnswerTable::new().with_id("name"), by_name] {
        for line in table.check(file) {
            match line.map(|line| line.mark) {
                Ok(Ok(mark)) => {
                    assert_eq!(mark.won, mark.left == 0 && mark.illegal_move.is_none());
                    assert!(!mark.stuck || mark.left > 0);
                    mark.illegal_move.into_iter().for_each(|(_, reason)| assert_plain(reason));
                }
                Ok(Err(fault)) => assert_plain(fault),
                Err(error) => assert_plain(error),
            }
        }
    }
});
