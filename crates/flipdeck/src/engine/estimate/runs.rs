//! The mean and the spread of figures that are known by their logarithms.

/// The quantile of the normal distribution for 95 % is 1.96. The rest pays for skew, and for stopping as soon as the
/// interval looks narrow enough.
const STANDARD_ERRORS: f64 = 2.1;
/// Over the number of runs, this covers what Student's distribution adds to the quantile.
const FEW_RUNS: f64 = 3.0;
/// Samples can all agree, or nearly, just because a rare outcome has not come up. One that so many were due to have comes
/// up too often for that, so no margin is less than this over the number of samples.
const UNSEEN_SAMPLES: f64 = 6.0;

/// Welford's running mean and sum of squared deviations.
#[derive(Clone, Default)]
struct Moments {
    count: usize,
    mean: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        self.count += 1;
        let deviation = value - self.mean;
        self.mean += deviation / self.count as f64;
        self.squares += deviation * (value - self.mean);
    }

    fn deviation(&self) -> f64 {
        (self.squares / (self.count as f64 - 1.0)).sqrt()
    }
}

#[derive(Clone, Default)]
pub(super) struct Runs {
    /// The logarithm of the largest figure, which is the unit of `figures`. `None` while all are zero.
    unit: Option<f64>,
    figures: Moments,
    /// Of the figures that are not zero.
    logarithms: Moments,
}

impl Runs {
    pub(super) fn add(&mut self, logarithm: f64) {
        if logarithm == f64::NEG_INFINITY {
            return self.figures.add(0.0);
        }
        let old = self.unit.unwrap_or(logarithm);
        let unit = *self.unit.insert(old.max(logarithm));
        let shrink = libm::exp(old - unit);
        self.figures.mean *= shrink;
        self.figures.squares *= shrink * shrink;
        self.figures.add(libm::exp(logarithm - unit));
        self.logarithms.add(logarithm);
    }

    pub(super) fn len(&self) -> usize {
        self.figures.count
    }

    /// The logarithm of the mean.
    pub(super) fn mean(&self) -> f64 {
        self.unit.map_or(f64::NEG_INFINITY, |unit| unit + libm::log(self.figures.mean))
    }

    /// The standard deviation over the mean, for two runs or more.
    pub(super) fn spread(&self) -> f64 {
        self.unit.map_or(f64::INFINITY, |_| self.figures.deviation() / self.figures.mean)
    }

    /// Much the same for close figures. Unlike that it still tells samplers apart where one run outweighs all others.
    pub(super) fn spread_of_logarithms(&self) -> f64 {
        if self.logarithms.count < self.len() { f64::INFINITY } else { self.logarithms.deviation() }
    }

    /// From the logarithm of the mean to either end of the interval, for runs of so many samples each.
    pub(super) fn margin(&self, population: usize) -> f64 {
        let runs = self.len() as f64;
        let if_normal = (STANDARD_ERRORS + FEW_RUNS / runs) * self.spread() / runs.sqrt();
        if_normal.max(UNSEEN_SAMPLES / (runs * population as f64))
    }
}
