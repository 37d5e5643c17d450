/** A file that a user sent. Large ones wait on disk, so read one only when it is about to be used. */
export interface Upload {
  /** With `/` between folders when it came out of a zip. */
  name: string;
  size: number;
  read(): Promise<Buffer>;
  /** Set when the bytes are on disk. */
  path?: string;
  /** What this is, when it has a name but no content. Reading it is refused. */
  unusable?: string;
}

/** A file that was set aside, and why. */
export interface Skipped {
  name: string;
  reason: string;
}

export function uploadOf(name: string, bytes: Buffer): Upload {
  return { name, size: bytes.length, read: async () => bytes };
}
