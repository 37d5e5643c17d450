/** The part of autocannon that the benchmark uses. */
declare module 'autocannon' {
  export interface Request {
    method?: string;
    path: string;
    headers: Record<string, string>;
    body?: Buffer;
  }

  interface Client {
    setRequests(requests: Request[]): void;
    on(event: 'response', listener: (status: number, bytes: number, milliseconds: number) => void): void;
  }

  export default function autocannon(options: {
    url: string;
    connections: number;
    duration: number;
    timeout: number;
    setupClient(client: Client): void;
  }): Promise<{ errors: number }>;
}
