//! `radsift lapsvm`

mod libsvm;
mod tune;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use radsift_ml::fit::{Example, Expansion, Graph, GraphSettings, Laplacian, Penalty, Solver, Svm};

use self::tune::tune;
use crate::exit::Done;
use crate::terminal;

/// Run the bare Laplacian SVM on a LIBSVM file, and print one decision value for each row
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  radsift lapsvm rows.libsvm
  radsift lapsvm rows.libsvm --basis exact --sigma 9.4 --neighbours 10 --degree 2
  radsift lapsvm rows.libsvm --gamma-a 0.001,0.01,0.1 --gamma-i 0,0.01,0.1 --verbose")]
pub struct Args {
    /// Lines of LABEL INDEX:VALUE…, where the label is +1, -1, or 0 for unlabelled; - reads standard input
    file: PathBuf,

    /// Width of the Gaussian kernel [default: the root mean square distance between rows]
    #[arg(long)]
    sigma: Option<f64>,

    /// Use the linear kernel instead
    #[arg(long, conflicts_with_all = ["sigma", "basis"])]
    linear: bool,

    /// Expand the Gaussian kernel over every row, or over at most N centroids [default: 384]
    #[arg(long, value_name = "exact|N", value_parser = basis)]
    basis: Option<Basis>,

    /// Join each row to this many nearest rows
    #[arg(long, value_name = "K", default_value_t = GraphSettings::default().neighbours)]
    neighbours: usize,

    /// Power of the Laplacian
    #[arg(long, value_name = "P", default_value_t = GraphSettings::default().degree)]
    degree: usize,

    /// Use the Laplacian D - W instead of the normalised one
    #[arg(long)]
    plain_laplacian: bool,

    /// Weight of the function's norm; several values are compared by cross-validation
    #[arg(long, value_name = "X,…", value_delimiter = ',', default_value = "0.01")]
    gamma_a: Vec<f64>,

    /// Weight of the graph; 0 gives a supervised SVM; several values are compared likewise
    #[arg(long, value_name = "X,…", value_delimiter = ',', default_value = "0.01")]
    gamma_i: Vec<f64>,

    /// Fix the bias at 0
    #[arg(long)]
    no_bias: bool,

    /// How to minimise with a linear or exact kernel [default: by the size of the problem]
    #[arg(long)]
    solver: Option<Method>,

    /// Describe and time each stage on standard error
    #[arg(long, short)]
    verbose: bool,
}

#[derive(Clone, Copy)]
enum Basis {
    Exact,
    Centroids(usize),
}

fn basis(flag: &str) -> Result<Basis, &'static str> {
    let count = || flag.parse().map(Basis::Centroids).or(Err("write exact, or a whole number"));
    if flag.eq_ignore_ascii_case("exact") { Ok(Basis::Exact) } else { count() }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Newton's method
    Newton,
    /// Preconditioned conjugate gradient, to convergence
    Cg,
    /// The same, stopped once the signs of the unlabelled rows settle
    CgEarly,
}

impl Args {
    fn expansion(&self, sigma: f64) -> Result<Expansion> {
        let solver = match self.solver {
            None => Solver::Auto,
            Some(Method::Newton) => Solver::Newton,
            Some(Method::Cg) => Solver::ConjugateGradient,
            Some(Method::CgEarly) => Solver::EarlyStopping,
        };
        let count = match self.basis {
            _ if self.linear => return Ok(Expansion::Linear(solver)),
            Some(Basis::Exact) => return Ok(Expansion::Exact { sigma, solver }),
            Some(Basis::Centroids(count)) => Some(count),
            None => None,
        };
        let by_newton = matches!(solver, Solver::Auto | Solver::Newton);
        ensure!(by_newton, "conjugate gradient needs --linear or --basis exact");
        Ok(Expansion::Centroids { sigma, count })
    }

    fn grid(&self) -> Vec<Penalty> {
        let with =
            |&intrinsic| self.gamma_a.iter().map(move |&ambient| Penalty { ambient, intrinsic });
        self.gamma_i.iter().flat_map(with).collect()
    }

    fn graph_settings(&self) -> GraphSettings {
        let laplacian = if self.plain_laplacian { Laplacian::Plain } else { Laplacian::Normalised };
        GraphSettings { neighbours: self.neighbours, degree: self.degree, laplacian }
    }
}

pub fn run(args: Args) -> Result<Done> {
    let mut since = Instant::now();
    let mut finished = |stage: &str, detail: String| {
        if args.verbose {
            terminal::say(format_args!(
                "{stage}: {:.3} s, {detail}",
                since.elapsed().as_secs_f64()
            ));
        }
        since = Instant::now();
    };
    let grid = args.grid();
    grid.iter().try_for_each(Penalty::check)?;
    let (rows, examples) =
        libsvm::read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    Example::check(&examples).context("label rows +1 and -1; 0 means unlabelled")?;
    let sigma = args.sigma.unwrap_or_else(|| rows.spread());
    let expansion = args.expansion(sigma)?;
    expansion.check(&rows)?;
    finished("read", format!("{} rows, {} labelled", rows.len(), examples.len()));

    let needs_graph = grid.iter().any(|penalty| penalty.intrinsic > 0.0);
    let graph = needs_graph.then(|| Graph::new(&rows, args.graph_settings())).transpose()?;
    if let Some(graph) = &graph {
        let search = graph.recall().map_or("exact".into(), |recall| format!("recall {recall:.3}"));
        finished("graph", format!("{search}, width {:.6}", graph.width()));
    }
    let texts: Vec<u32> = (0..rows.len() as u32).collect();
    let svm = Svm::new(&rows, &texts, graph.as_ref(), expansion, !args.no_bias)?;
    finished("kernel", if args.linear { "linear".into() } else { format!("sigma {sigma:.6}") });

    let mut penalty = grid[0];
    if grid.len() > 1 {
        let score;
        (penalty, score) = tune(&svm, &examples, &grid)?;
        let Penalty { ambient, intrinsic } = penalty;
        finished(
            "tune",
            format!("macro-F1 {score:.3} at --gamma-a {ambient} --gamma-i {intrinsic}"),
        );
    }
    let fit = svm.fit(&examples, penalty)?;
    ensure!(
        fit.converged,
        "no convergence in {} steps; raise --gamma-a, lower --gamma-i, or try --solver newton",
        fit.steps
    );
    finished("solve", format!("{} steps", fit.steps));

    let mut out = BufWriter::new(io::stdout().lock());
    for value in svm.decisions(&fit, &(0..rows.len()).collect::<Vec<_>>()) {
        writeln!(out, "{}", value as f32)?;
    }
    out.flush()?;
    Ok(Done::Fully)
}
