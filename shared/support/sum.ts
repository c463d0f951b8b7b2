/** Compensated summation: Neumaier, "Rundungsfehleranalyse einiger Verfahren zur Summation endlicher Summen", 1974. */
export class Sum {
  private rounded = 0;
  private lost = 0;

  add(term: number): void {
    this.lost += roundingError(this.rounded, term);
    this.rounded += term;
  }

  /** Keeps the small terms that a plain sum loses beside large ones that later cancel. */
  get total(): number {
    return Number.isFinite(this.rounded) ? this.rounded + this.lost : this.rounded;
  }
}

/** The exact sum of two numbers, less their rounded sum. */
export function roundingError(first: number, second: number): number {
  const sum = first + second;
  return Math.abs(first) >= Math.abs(second) ? first - sum + second : second - sum + first;
}
