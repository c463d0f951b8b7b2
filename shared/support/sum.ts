/** Compensated summation: Neumaier, "Rundungsfehleranalyse einiger Verfahren zur Summation endlicher Summen", 1974. */
export class Sum {
  private rounded = 0;
  private lost = 0;

  add(term: number): void {
    const next = this.rounded + term;
    const [larger, smaller] =
      Math.abs(this.rounded) >= Math.abs(term) ? [this.rounded, term] : [term, this.rounded];
    this.lost += larger - next + smaller;
    this.rounded = next;
  }

  /** Keeps the small terms that a plain sum loses beside large ones that later cancel. */
  get total(): number {
    return Number.isFinite(this.rounded) ? this.rounded + this.lost : this.rounded;
  }
}
