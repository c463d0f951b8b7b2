"""The arguments that the examples share."""

import argparse


def arguments(description, jobs):
    """Returns the number of jobs, the seed, and the options for an adapter. `jobs` is the default size."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--url", default="http://127.0.0.1:8787")
    parser.add_argument("--add-all", action="store_true", help="do without the service")
    parser.add_argument("--jobs", type=int, default=jobs)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--log", help="append the iterations to this JSONL file")
    args = parser.parse_args()
    instance = f"{parser.prog}-{args.jobs}-{args.seed}"
    return args.jobs, args.seed, {"url": None if args.add_all else args.url, "log": args.log, "instance": instance}
