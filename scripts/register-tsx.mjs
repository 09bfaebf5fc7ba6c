// Load this file with --import. Unlike tsx's own entry point, this also takes effect in worker threads.
import { register } from 'tsx/esm/api';

register();
