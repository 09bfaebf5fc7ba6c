/** A kind of work, and the type of its payload. Stored rows refer to it by name, so a name never changes. */
export interface JobKind<Payload> {
  name: string;
  maxAttempts: number;
  /** Never set: it only carries the type. */
  payload?: Payload;
}
