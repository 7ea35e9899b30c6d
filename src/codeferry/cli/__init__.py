"""The command line: arguments in, results out. Commands import the pipeline only when they run."""

from codeferry.cli import daily, distilling, experiments, occasional, review
from codeferry.cli.frame import Commands

main = Commands(
    "codeferry",
    sections={
        "Migrate": [daily.migrate, daily.plan, daily.translate, daily.verify],
        "Review and keep up": [review.report, review.show, daily.regress, review.accept, occasional.schedule],
        "Set up": [occasional.doctor, occasional.serve, occasional.pool, occasional.completion],
        "Distilled code": [distilling.distill, distilling.decompile, distilling.train],
        "Experiment": [experiments.summarize, experiments.bench],
    },
    help="Migrates a repository to another language, and shows that the result behaves like the original.",
)
