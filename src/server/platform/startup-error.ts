/** A problem that the operator can fix. Its message is one sentence, and is all that the command prints. */
export class StartupError extends Error {}
