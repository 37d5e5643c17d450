// Talks to a judge over HTTP, as a browser (with cookies) or a script (with a token) would.

/** A file is `[name, content]`; a list of values repeats the field. */
export type File = [name: string, content: string | Uint8Array];
export type Fields = Record<string, string | number | (string | number)[]>;

export interface Answer {
  status: number;
  headers: Headers;
  location: string;
  bytes: Buffer;
  text: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests read whatever the server sent
  json: any;
}

export interface Client {
  token: string | undefined;
  cookies: Map<string, string>;
  send(path: string, init?: RequestInit): Promise<Answer>;
  get(path: string): Promise<Answer>;
  /** A URL-encoded form. Redirects are not followed. */
  post(path: string, fields?: Fields): Promise<Answer>;
  postJson(path: string, body: object): Promise<Answer>;
  upload(path: string, files: Record<string, File[]>, fields?: Fields): Promise<Answer>;
}

/** A test means what it sends. To see the question that a form asks first, send `confirmed: ''`. */
const AGREED = { confirmed: 'yes' };

function pairs(fields: Fields): [string, string][] {
  return Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().map((value): [string, string] => [name, String(value)]),
  );
}

export function formData(files: Record<string, File[]>, fields: Fields = {}): FormData {
  const form = new FormData();
  for (const [name, value] of pairs(fields)) form.append(name, value);
  for (const [field, list] of Object.entries(files))
    for (const [name, content] of list) form.append(field, new Blob([Buffer.from(content)]), name);
  return form;
}

/** `url` is asked each time, since a restarted judge has a new port. */
export function createClient(url: () => string, token?: string): Client {
  const client: Client = {
    token,
    cookies: new Map(),
    async send(path, init = {}) {
      const credentials: Record<string, string> = path.startsWith('/api/')
        ? { ...(client.token && { authorization: `Bearer ${client.token}` }) }
        : { cookie: [...client.cookies].map((pair) => pair.join('=')).join('; ') };
      const response = await fetch(url() + path, {
        redirect: 'manual',
        ...init,
        headers: { ...credentials, ...init.headers },
      });
      const { status, headers } = response;
      for (const cookie of headers.getSetCookie())
        client.cookies.set(...(cookie.split(';')[0]!.split('=') as [string, string]));
      const bytes = Buffer.from(await response.arrayBuffer());
      const text = bytes.toString();
      const json = /json/.test(headers.get('content-type') ?? '') && text ? JSON.parse(text) : undefined;
      return { status, headers, location: headers.get('location') ?? '', bytes, text, json };
    },
    get: (path) => client.send(path),
    post: (path, fields = {}) =>
      client.send(path, { method: 'POST', body: new URLSearchParams(pairs({ ...AGREED, ...fields })) }),
    postJson: (path, body) =>
      client.send(path, {
        method: 'POST',
        body: JSON.stringify(body),
        headers: { 'content-type': 'application/json' },
      }),
    upload: (path, files, fields) =>
      client.send(path, { method: 'POST', body: formData(files, { ...AGREED, ...fields }) }),
  };
  return client;
}
