export const SCREENSHOTS_ARE_DELETED =
  'Its screenshots are deleted, unless you have submitted them or another country uses the same run.';

export const REPLACING_A_RUN = `If you replace it, its results stop counting. ${SCREENSHOTS_ARE_DELETED} This cannot be undone.`;
