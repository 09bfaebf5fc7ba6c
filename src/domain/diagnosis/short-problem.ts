const POSITION = /^Line \d+, column \d+: /;
/** The steps of a path before its last element. An element named Id keeps its parent, which says whose id it is. */
const PATH_START = /^(?:\w+(?:\[\d+])?\/)+?(?=(?:\w+\/Id|\w+(?:\[\d+])?(?:\/@\w+)?) )/;

/** Shortens why a request was refused as XML to the field and what is wrong with it, for a row of the log. */
export function shortProblem(detail: string): string {
  const problem = detail.replace(POSITION, '');
  const shortened = problem.replace(PATH_START, '');
  return shortened === problem ? problem.charAt(0).toUpperCase() + problem.slice(1) : shortened;
}
