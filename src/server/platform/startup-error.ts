/** A cause that the operator can mend. Its message is one sentence, and is all that the command prints. */
export class StartupError extends Error {}
