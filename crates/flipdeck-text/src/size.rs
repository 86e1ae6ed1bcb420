//! Amounts of memory, as options give them.

/// Bytes, or binary multiples of them: `200M`, `1.5G`, `4GiB`. The error says what to write.
pub fn byte_size(text: &str) -> Result<u64, &'static str> {
    // The zero in front lets `.5G` through.
    let number = format!("0{}", text.trim().trim_start_matches('+'));
    match parse_size::Config::new().with_binary().parse_size(number) {
        Ok(bytes @ 1..) => Ok(bytes),
        Err(parse_size::Error::PosOverflow) => Ok(u64::MAX),
        _ => Err("write a size such as 200M or 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        let good = [
            ("200M", 200 << 20),
            ("4g", 4 << 30),
            ("1.5 GiB", 3 << 29),
            ("64kb", 64 << 10),
            ("999", 999),
            (".5G", 1 << 29),
            ("99999999999T", u64::MAX),
        ];
        for (text, bytes) in good {
            assert_eq!(byte_size(text), Ok(bytes), "{text}");
        }
        for text in ["", "M", "0", "-1G", "2X", "inf", "4 G B"] {
            assert!(byte_size(text).is_err(), "{text}");
        }
    }
}
