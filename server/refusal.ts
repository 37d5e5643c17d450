interface RefusalOptions {
  /** The HTTP status; 400 unless given. */
  status?: number;
  /** The form field that the message belongs beside. */
  field?: string;
  /** One line for each bad file or row, when there are several causes. */
  causes?: string[];
  retryAfterSeconds?: number;
}

/** A request that is turned down with a message for the user. Nothing has been recorded. */
export class Refusal extends Error {
  readonly status: number;
  readonly field: string | undefined;
  readonly causes: string[];
  readonly retryAfterSeconds: number | undefined;

  constructor(message: string, options: RefusalOptions = {}) {
    super(message);
    this.status = options.status ?? 400;
    this.field = options.field;
    this.causes = options.causes ?? [];
    this.retryAfterSeconds = options.retryAfterSeconds;
  }
}

/** One fault is the message itself; several are counted, as in "3 `whatIsWrong`", and listed as causes. */
export function refuseFaults(faults: Iterable<string>, whatIsWrong: string, status?: number): void {
  const causes = [...faults];
  if (causes.length > 1) throw new Refusal(`${causes.length} ${whatIsWrong}.`, { status, causes });
  if (causes[0]) throw new Refusal(causes[0], { status });
}

/** Also the answer for what exists but is hidden from the viewer, so that the two cannot be told apart. */
export function notFound(what: string): Refusal {
  return new Refusal(`There is no such ${what}.`, { status: 404 });
}
