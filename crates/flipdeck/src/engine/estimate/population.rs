//! Sequential Monte Carlo: samples grow step by step side by side, and are drawn afresh by their weights when those
//! spread. The product of the mean weights is an unbiased estimate of the total weight.

use flipdeck_runtime::{Budget, Halt, Random};

/// Samples advance this many at a time between looks at the clock.
const SAMPLES_PER_CHECK: usize = 4096;

/// A way to build samples, each of which is a row of words.
pub(super) trait Sampler: Sync {
    /// The row of a sample before the first step.
    fn start(&self) -> Vec<u64>;

    fn steps(&self) -> usize;

    /// The logarithm of the weight that every sample starts with.
    fn log_scale(&self) -> f64 {
        0.0
    }

    /// About how long all steps of one sample take.
    fn nanoseconds(&self) -> f64;

    /// Takes one step with each sample that has a weight, and multiplies that by the step's.
    fn advance(&self, step: usize, rows: &mut [u64], weights: &mut [f64], random: &mut Random);
}

/// What one run holds.
pub(super) fn bytes(sampler: &dyn Sampler, population: usize) -> u64 {
    (8 * (2 * sampler.start().len() + 1) as u64).saturating_mul(population as u64)
}

/// The natural logarithm of one estimate.
pub(super) fn run(
    sampler: &dyn Sampler,
    population: usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<f64, Halt> {
    budget.check()?;
    let start = sampler.start();
    let (mut rows, mut drawn) = (start.repeat(population), Vec::with_capacity(start.len() * population));
    let (mut weights, mut logarithm, mut unchecked) = (vec![1.0; population], sampler.log_scale(), 0);
    for step in 0..sampler.steps() {
        let parts =
            rows.chunks_mut(SAMPLES_PER_CHECK * start.len()).zip(weights.chunks_mut(SAMPLES_PER_CHECK));
        for (rows, weights) in parts {
            sampler.advance(step, rows, weights, random);
            unchecked += weights.len();
            if unchecked >= SAMPLES_PER_CHECK {
                unchecked = 0;
                budget.check()?;
            }
        }
        let mean = weights.iter().sum::<f64>() / population as f64;
        if mean < f64::MIN_POSITIVE {
            return Ok(f64::NEG_INFINITY);
        }
        logarithm += libm::log(mean);
        let (scale, mut squares) = (mean.recip(), 0.0);
        for weight in &mut weights {
            *weight *= scale;
            squares += *weight * *weight;
        }
        // The population is now worth less than two thirds of its number in samples of equal weight.
        if squares > 1.5 * population as f64 {
            draw(&rows, &weights, random.fraction(), &mut drawn);
            std::mem::swap(&mut rows, &mut drawn);
            weights.fill(1.0);
        }
    }
    Ok(logarithm)
}

/// Systematic resampling: lays the weights, whose mean is 1, end to end, and takes the row at `offset` and at each
/// whole step from there.
fn draw(rows: &[u64], weights: &[f64], offset: f64, drawn: &mut Vec<u64>) {
    let width = rows.len() / weights.len();
    let last = weights.iter().rposition(|&weight| weight > 0.0).unwrap_or(0);
    let (mut index, mut end) = (0, weights[0]);
    drawn.clear();
    for step in 0..weights.len() {
        while end <= step as f64 + offset && index < last {
            index += 1;
            end += weights[index];
        }
        drawn.extend_from_slice(&rows[index * width..][..width]);
    }
}
