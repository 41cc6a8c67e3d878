/** A log's text as lines. It arrives in pieces that may end anywhere. */
export class Lines {
  private readonly lines = [""];
  /** The length of the longest line. */
  longest = 0;

  append(piece: string) {
    for (const line of `${this.lines.pop()}${piece}`.split("\n")) {
      this.lines.push(line);
      this.longest = Math.max(this.longest, line.length);
    }
  }

  get count(): number {
    return this.lines.length - (this.lines.at(-1) === "" ? 1 : 0);
  }

  at(index: number): string | undefined {
    return this.lines[index];
  }
}
