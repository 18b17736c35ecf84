//! What a count of wins does and does not show.

/// With fewer games than this, nothing is drawn or pointed out.
pub const FEWEST_GAMES: usize = 10;
/// In a roster of equals, anything at all is pointed out at most this often.
const FALSE_ALARMS: f64 = 0.1;
/// The units, the abilities and the factions each get an equal share of those.
const LISTS: f64 = 3.0;
/// The normal quantile for 95%.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    /// How many of the games luck alone would have won, on average.
    pub expected_wins: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    TooFewGames,
    CouldBeLuck,
    WinsTooOften,
    LosesTooOften,
}

impl Evidence {
    pub fn words(self) -> &'static str {
        match self {
            Evidence::TooFewGames => "too few games",
            Evidence::CouldBeLuck => "could be luck",
            Evidence::WinsTooOften => "wins too often",
            Evidence::LosesTooOften => "loses too often",
        }
    }

    pub fn stands_out(self) -> bool {
        matches!(self, Evidence::WinsTooOften | Evidence::LosesTooOften)
    }
}

/// The chance of at least `wins` in `games`, each won with the chance `p`.
fn binomial_tail(wins: usize, games: usize, p: f64) -> f64 {
    // In logarithms, since the terms of a thousand games are too small for a float.
    let mut log_term = games as f64 * p.ln();
    let mut tail = 0.0;
    for count in (wins..=games).rev() {
        tail += log_term.exp();
        log_term += (count as f64 / (games - count + 1) as f64 * (1.0 - p) / p).ln();
    }
    tail
}

impl Tally {
    pub fn plus(self, other: Tally) -> Tally {
        Tally {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            expected_wins: self.expected_wins + other.expected_wins,
        }
    }

    /// 0 with no games.
    pub fn share_won(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval for the share of games won.
    pub fn interval(self) -> [f64; 2] {
        if self.games == 0 {
            return [0.0, 1.0];
        }
        let (n, p) = (self.games as f64, self.share_won());
        let centre = p + Z * Z / (2.0 * n);
        let reach = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        [centre - reach, centre + reach].map(|end| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0))
    }

    /// An exact two-sided binomial test, with Bonferroni's correction for the `compared` rows of its list.
    pub fn evidence(self, compared: usize) -> Evidence {
        let decided = self.games - self.draws;
        if self.games < FEWEST_GAMES {
            return Evidence::TooFewGames;
        }
        let p = self.expected_wins / decided.max(1) as f64;
        let threshold = FALSE_ALARMS / LISTS / compared.max(1) as f64 / 2.0;
        if p <= 0.0 || p >= 1.0 {
            Evidence::CouldBeLuck
        } else if binomial_tail(self.wins, decided, p) < threshold {
            Evidence::WinsTooOften
        } else if binomial_tail(decided - self.wins, decided, 1.0 - p) < threshold {
            Evidence::LosesTooOften
        } else {
            Evidence::CouldBeLuck
        }
    }

    /// `9 of 14`.
    pub fn in_words(self) -> String {
        format!("{} of {}", self.wins, self.games)
    }

    /// The interval on a scale from no wins to all, with a dot at the share won: `  ├──●──┤ `.
    pub fn picture(self, width: usize) -> String {
        if self.games < FEWEST_GAMES {
            return Evidence::TooFewGames.words().into();
        }
        let at = |share: f64| (share * (width - 1) as f64).round() as usize;
        let [low, high] = self.interval().map(at);
        let sign = |position: usize| match position {
            _ if position == at(self.share_won()) => '●',
            _ if position == low => '├',
            _ if position == high => '┤',
            _ if (low..high).contains(&position) && position == at(0.5) => '┼',
            _ if (low..high).contains(&position) => '─',
            _ if position == at(0.5) => '│',
            _ => '·',
        };
        (0..width).map(sign).collect()
    }
}
