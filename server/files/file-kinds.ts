const JUNK = /(?:^|\/)(?:(?:__MACOSX|\.git)\/|(?:\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;

const KINDS: [kind: string, fileName: RegExp][] = [
  ['a hidden file', /^\./],
  ['a note', /^(?:readme|licen[cs]e|changelog|notes?|statement|problem)(?:\.txt)?$/i],
  [
    'a source file',
    /\.(?:[ch](?:pp|xx|\+\+)?|cc|cs|py|ipynb|java|kt|scala|[cm]?[jt]s|rs|go|rb|php|pl|pas|hs|ml|swift|lua|jl|sh|bat|cmd|ps1)$/i,
  ],
  ['a build file', /^(?:makefile|dockerfile|cmakelists\.txt|requirements\.txt)$/i],
  ['a compiled program', /\.(?:exe|o|obj|class|jar|pyc|dll)$/i],
  ['a settings file', /\.(?:ya?ml|json|xml|toml|ini|conf|cfg)$/i],
  ['a document', /\.(?:md|tex|pdf|html?|rtf|docx?|xlsx?|od[ts]|pages)$/i],
  ['an image', /\.(?:png|jpe?g|gif|svg|webp)$/i],
  ['an archive that cannot be unpacked here', /\.(?:zip|kpp|rar|7z|tar|t?gz|t?bz2|t?xz|zst)$/i],
];

/** What an operating system or a tool leaves in a folder unasked. It is dropped without a word. */
export function isJunk(path: string): boolean {
  return JUNK.test(path);
}

/** What a file is when its name shows that it is neither an input nor an output. */
export function otherKind(fileName: string): string | undefined {
  return KINDS.find(([, pattern]) => pattern.test(fileName))?.[0];
}
