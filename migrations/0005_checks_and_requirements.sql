CREATE TABLE "frozen_screenshots" (
	"submission_id" uuid NOT NULL,
	"screenshot_id" uuid NOT NULL,
	CONSTRAINT "frozen_screenshots_submission_id_screenshot_id_pk" PRIMARY KEY("submission_id","screenshot_id")
);
--> statement-breakpoint
CREATE TABLE "screenshots" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"supplier_id" uuid NOT NULL,
	"set_id" uuid NOT NULL,
	"test_case" text NOT NULL,
	"step" text NOT NULL,
	"packs_key" text NOT NULL,
	"detached" boolean DEFAULT false NOT NULL,
	"file_id" uuid NOT NULL,
	"type" text NOT NULL,
	"size" integer NOT NULL,
	"sha256" text NOT NULL,
	"scan_labels" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "hidden_answers" (
	"account_id" uuid NOT NULL,
	"number" bigint NOT NULL,
	"position" integer NOT NULL,
	"serial_number" text NOT NULL,
	"answer" jsonb,
	CONSTRAINT "hidden_answers_account_id_number_position_pk" PRIMARY KEY("account_id","number","position")
);
--> statement-breakpoint
ALTER TABLE "baselines" ADD COLUMN "requirements" jsonb;--> statement-breakpoint
ALTER TABLE "submissions" ADD COLUMN "set_revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "submissions" ADD COLUMN "contact_from_profile" jsonb;--> statement-breakpoint
ALTER TABLE "countries" ADD COLUMN "requirements" jsonb DEFAULT '{"checks":["ANSWERS"],"interfaceVersions":[{"version":"v4"},{"version":"v5"}],"questions":[]}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "staff" ADD COLUMN "edits_requirements_of" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "batches" ADD COLUMN "secret" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "bulks" ADD COLUMN "hidden" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "bulks" ADD COLUMN "held_by_pack_until" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "call_bodies" ADD COLUMN "hidden_response" "bytea";--> statement-breakpoint
ALTER TABLE "calls" ADD COLUMN "used_credentials" jsonb;--> statement-breakpoint
ALTER TABLE "client_certificates" ADD COLUMN "from_call" bigint;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "checks" jsonb;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "check_packs" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "promoted_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "packs" ADD COLUMN "check" text;--> statement-breakpoint
ALTER TABLE "packs" ADD COLUMN "fault" jsonb;--> statement-breakpoint
ALTER TABLE "packs" ADD COLUMN "secret" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "password_from_call" bigint;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "watching_runs" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "frozen_screenshots" ADD CONSTRAINT "frozen_screenshots_submission_id_submissions_id_fk" FOREIGN KEY ("submission_id") REFERENCES "public"."submissions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "frozen_screenshots" ADD CONSTRAINT "frozen_screenshots_screenshot_id_screenshots_id_fk" FOREIGN KEY ("screenshot_id") REFERENCES "public"."screenshots"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "screenshots" ADD CONSTRAINT "screenshots_supplier_id_suppliers_id_fk" FOREIGN KEY ("supplier_id") REFERENCES "public"."suppliers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "frozen_screenshots_screenshot_id_index" ON "frozen_screenshots" USING btree ("screenshot_id");--> statement-breakpoint
CREATE INDEX "screenshots_set_id_index" ON "screenshots" USING btree ("set_id");--> statement-breakpoint
CREATE INDEX "screenshots_supplier_id_index" ON "screenshots" USING btree ("supplier_id");--> statement-breakpoint
CREATE INDEX "hidden_answers_account_id_serial_number_index" ON "hidden_answers" USING btree ("account_id","serial_number");