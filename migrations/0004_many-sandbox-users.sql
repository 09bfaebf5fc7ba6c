ALTER TABLE "call_tallies" DROP CONSTRAINT "call_tallies_log_id_block_operation_outcome_pk";--> statement-breakpoint
ALTER TABLE "batches" ADD COLUMN "scheme" text DEFAULT 'GTIN' NOT NULL;--> statement-breakpoint
ALTER TABLE "batches" ADD COLUMN "nhrn" text;--> statement-breakpoint
ALTER TABLE "call_items" ADD COLUMN "scheme" text;--> statement-breakpoint
ALTER TABLE "call_tallies" ADD COLUMN "user_id" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "calls" ADD COLUMN "user_id" text;--> statement-breakpoint
ALTER TABLE "client_certificates" ADD COLUMN "awaits_first_use" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "made_by_token" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_accounts" ADD COLUMN "hub_failure" text;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "is_first" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "expires_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "password_changed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "terms_version" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "terms_started_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "fault" jsonb;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "bulk_delay_ms" integer;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "hub_failure" text;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "aged_serials" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "recalled_batches" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "call_tallies" ADD CONSTRAINT "call_tallies_pk" PRIMARY KEY("log_id","user_id","block","operation","outcome");--> statement-breakpoint

-- Written by hand. Each account has had one user, who now gets the account's terms and calls.
UPDATE "sandbox_users" SET "name" = 'First user', "is_first" = true,
  "terms_version" = account."terms_version", "terms_started_at" = account."terms_started_at"
FROM "sandbox_accounts" AS account WHERE account."id" = "account_id";--> statement-breakpoint
UPDATE "calls" SET "user_id" = owner."user_id" FROM "sandbox_users" AS owner WHERE owner."account_id" = "calls"."account_id";--> statement-breakpoint
INSERT INTO "call_tallies" ("account_id", "log_id", "user_id", "block", "operation", "outcome", "count", "first_number", "last_number", "first_at", "last_at")
SELECT "account_id", "log_id", owner."user_id", "block", "operation", "outcome", "count", "first_number", "last_number", "first_at", "last_at"
FROM "call_tallies" JOIN "sandbox_users" AS owner USING ("account_id");--> statement-breakpoint

ALTER TABLE "sandbox_users" ALTER COLUMN "name" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_users" ALTER COLUMN "terms_started_at" SET NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX "sandbox_users_first" ON "sandbox_users" USING btree ("account_id") WHERE is_first;--> statement-breakpoint
ALTER TABLE "sandbox_accounts" DROP COLUMN "terms_version";--> statement-breakpoint
ALTER TABLE "sandbox_accounts" DROP COLUMN "terms_started_at";
