import { accountRoutes } from './accounts.ts';
import { activityRoutes } from './activity.ts';
import { apiTokenRoutes } from './api-tokens.ts';
import { articleRoutes } from './articles.ts';
import { assignmentRoutes } from './assignments.ts';
import { auditRoutes } from './audit.ts';
import { auditArchiveRoutes } from './audit-archive.ts';
import { baselineRoutes } from './baseline.ts';
import { baselineReviewRoutes } from './baseline-review.ts';
import { callLogRoutes } from './call-log.ts';
import { certificateRoutes } from './certificates.ts';
import { checkRoutes } from './checks.ts';
import { commentReviewRoutes, commentRoutes } from './comments.ts';
import { conditionRoutes } from './conditions.ts';
import { confirmationRoutes } from './confirmation.ts';
import { credentialRoutes } from './credentials.ts';
import { demoRoutes } from './demo.ts';
import { documentRoutes } from './documents.ts';
import { jobRoutes } from './jobs.ts';
import { noticeRoutes } from './notices.ts';
import { overviewRoutes } from './overview.ts';
import { pipelineToolRoutes } from './pipeline-tools.ts';
import { practiceRunRoutes } from './practice-runs.ts';
import { privacyRoutes } from './privacy.ts';
import { productRoutes } from './products.ts';
import { applicationRoutes } from './registration.ts';
import { registrationReviewRoutes } from './registration-review.ts';
import { requirementRoutes } from './requirements.ts';
import type { Route } from './route.ts';
import { sandboxUserRoutes } from './sandbox-users.ts';
import { screenshotReviewRoutes, screenshotRoutes } from './screenshots.ts';
import { serviceNoticeRoutes } from './service-notices.ts';
import { staffSignInRoutes, supplierSignInRoutes } from './sign-ins.ts';
import { siteRoutes } from './site.ts';
import { staffRoutes } from './staff.ts';
import { warningRoutes } from './submission-warnings.ts';
import { endingVersionRoutes, supplierRoutes } from './suppliers.ts';
import { supportRoutes } from './support.ts';
import { teamAdminRoutes, teamRoutes } from './team.ts';
import { testPackRoutes } from './test-packs.ts';
import { tryCallRoutes } from './try-call.ts';

/** The whole route table. Pages import only their own feature's part of it. */
export const ALL_ROUTES: readonly Route[] = [
  accountRoutes,
  applicationRoutes,
  apiTokenRoutes,
  articleRoutes,
  assignmentRoutes,
  auditArchiveRoutes,
  auditRoutes,
  activityRoutes,
  baselineReviewRoutes,
  baselineRoutes,
  callLogRoutes,
  certificateRoutes,
  checkRoutes,
  commentReviewRoutes,
  commentRoutes,
  conditionRoutes,
  confirmationRoutes,
  credentialRoutes,
  demoRoutes,
  documentRoutes,
  endingVersionRoutes,
  jobRoutes,
  noticeRoutes,
  overviewRoutes,
  pipelineToolRoutes,
  practiceRunRoutes,
  privacyRoutes,
  productRoutes,
  registrationReviewRoutes,
  requirementRoutes,
  sandboxUserRoutes,
  screenshotReviewRoutes,
  screenshotRoutes,
  serviceNoticeRoutes,
  siteRoutes,
  staffRoutes,
  staffSignInRoutes,
  supplierRoutes,
  supplierSignInRoutes,
  supportRoutes,
  teamAdminRoutes,
  teamRoutes,
  testPackRoutes,
  tryCallRoutes,
  warningRoutes,
].flatMap((table) => Object.values(table));
