//! Lists of positions as digits. They are most of what a batch writes.

use flipdeck_text::write_json;

/// The two digits of each number below 100, or its one digit first, and how many they are.
const SHORT: [([u8; 2], usize); 100] = {
    let (mut table, mut number) = ([([0; 2], 0); 100], 0);
    while number < 100 {
        let (tens, ones) = (b'0' + number / 10, b'0' + number % 10);
        table[number as usize] = if number < 10 { ([ones, 0], 1) } else { ([tens, ones], 2) };
        number += 1;
    }
    table
};

pub(super) fn write_positions(positions: &[usize], separator: u8, bytes: &mut Vec<u8>) {
    let mut end = bytes.len();
    // There is always room for two digits and a separator for each position that is left.
    bytes.resize(end + 3 * positions.len(), 0);
    for (index, &position) in positions.iter().enumerate() {
        if let Some(&(digits, length)) = SHORT.get(position) {
            bytes[end..end + 2].copy_from_slice(&digits);
            end += length;
            bytes[end] = separator;
            end += 1;
        } else {
            bytes.truncate(end);
            for position in &positions[index..] {
                write_json(position, bytes);
                bytes.push(separator);
            }
            end = bytes.len();
            break;
        }
    }
    bytes.truncate(end - usize::from(!positions.is_empty()));
}

#[cfg(test)]
mod tests {
    #[test]
    fn positions_of_any_length_are_written_as_they_print() {
        for positions in
            [vec![], vec![0], vec![9, 10, 99], vec![7, 100, 3, 12345, 42], Vec::from_iter(0..300)]
        {
            let mut bytes = b"[".to_vec();
            super::write_positions(&positions, b',', &mut bytes);
            bytes.push(b']');
            assert_eq!(bytes, format!("{positions:?}").replace(' ', "").as_bytes());
        }
    }
}
