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
ALTER TABLE "countries" ADD COLUMN "requirements" jsonb DEFAULT '{"checks":["ANSWERS"],"interfaceVersions":[{"version":"v5"},{"version":"v4"}],"questions":[]}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "batches" ADD COLUMN "secret" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "bulks" ADD COLUMN "hidden" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "bulks" ADD COLUMN "held_by_pack_until" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "call_bodies" ADD COLUMN "hidden_response" "bytea";--> statement-breakpoint
ALTER TABLE "calls" ADD COLUMN "used_credentials" jsonb;--> statement-breakpoint
ALTER TABLE "client_certificates" ADD COLUMN "from_call" bigint;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "checks" jsonb;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pack_sets" ADD COLUMN "check_packs" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "packs" ADD COLUMN "check" text;--> statement-breakpoint
ALTER TABLE "packs" ADD COLUMN "fault" jsonb;--> statement-breakpoint
ALTER TABLE "packs" ADD COLUMN "secret" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "password_from_call" bigint;--> statement-breakpoint
ALTER TABLE "sandbox_users" ADD COLUMN "watching_runs" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
CREATE INDEX "hidden_answers_account_id_serial_number_index" ON "hidden_answers" USING btree ("account_id","serial_number");