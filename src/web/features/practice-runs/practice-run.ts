import type { practiceRunRoutes } from '../../../contract/practice-runs.ts';
import type { RouteAnswer } from '../../../contract/route.ts';

export type PracticeRun = RouteAnswer<typeof practiceRunRoutes.one>;

export const starterOf = ({ madeByToken }: PracticeRun): string => (madeByToken ? 'an API token' : 'a person');
