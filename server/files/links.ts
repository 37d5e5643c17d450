// Problem packages share testcases between groups by symbolic links, whose own content is only a path.
import { posix } from 'node:path';

/** A file, or a link with its target. */
export interface Listed<File> {
  name: string;
  file?: File;
  target?: string;
}

const MAX_HOPS = 8;
/** Each takes a pass over all the names. */
const MAX_FOLDER_LINKS = 200;

/** Gives each link the file that it leads to, or the files of the folder. One that leads nowhere has no `file`. */
export function* followLinks<File>(listed: Listed<File>[]): Generator<Listed<File>> {
  const byName = new Map(listed.map((one) => [one.name, one]));
  let folderLinks = 0;

  function* follow(name: string, found: Listed<File>, hops: number): Generator<Listed<File>> {
    if (!found.target || hops > MAX_HOPS) return yield { name, file: found.file };
    const path = posix.join(posix.dirname(found.name), found.target, '.');
    const next = byName.get(path);
    if (next) return yield* follow(name, next, hops + 1);

    const folder = `${path}/`;
    const followable = !found.name.startsWith(folder) && folderLinks++ < MAX_FOLDER_LINKS;
    const inside = followable ? listed.filter((one) => one.name.startsWith(folder)) : [];
    if (inside.length === 0) yield { name };
    for (const one of inside) yield* follow(name + one.name.slice(path.length), one, hops + 1);
  }

  for (const one of listed) yield* follow(one.name, one, 0);
}
