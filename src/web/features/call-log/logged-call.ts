import type { callLogRoutes } from '../../../contract/call-log.ts';
import type { RouteAnswer } from '../../../contract/route.ts';

export type LoggedCall = RouteAnswer<typeof callLogRoutes.one>;
