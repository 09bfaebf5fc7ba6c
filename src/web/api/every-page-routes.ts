import { EVERY_PAGE } from '../../contract/every-page.ts';
import type { noticeRoutes } from '../../contract/notices.ts';
import type { siteRoutes } from '../../contract/site.ts';

/** The client needs only the types of their answers, and not the schemas themselves. */
export const everyPageRoutes = EVERY_PAGE as Pick<typeof siteRoutes & typeof noticeRoutes, keyof typeof EVERY_PAGE>;
