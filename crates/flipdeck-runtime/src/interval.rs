//! How far a share can be trusted that was seen in a sample.

/// The 97.5th percentile of the normal distribution.
pub const NORMAL_QUANTILE: f64 = 1.959_963_984_540_054;

/// The low and the high end of Wilson's 95 % interval, for at least one trial.
///
/// ```
/// let [low, high] = flipdeck_runtime::wilson_interval(81, 263);
/// assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
/// ```
pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    const Z: f64 = NORMAL_QUANTILE;
    let (n, share) = (trials as f64, successes as f64 / trials as f64);
    let (centre, scale) = (share + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
    let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    // At either extreme, rounding would put an end beside the share that it equals.
    [
        if successes == 0 { 0.0 } else { (centre - reach) / scale },
        if successes == trials { 1.0 } else { (centre + reach) / scale },
    ]
}
