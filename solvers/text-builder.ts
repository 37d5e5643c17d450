const PIECES_TO_A_CHUNK = 2048;

/** Joins millions of small pieces without keeping an object alive for each. */
export class TextBuilder {
  private readonly chunks: string[] = [];
  private pieces: string[] = [];

  add(piece: string): void {
    if (this.pieces.push(piece) < PIECES_TO_A_CHUNK) return;
    this.chunks.push(this.pieces.join(''));
    this.pieces = [];
  }

  toString(): string {
    return this.chunks.concat(this.pieces).join('');
  }
}
