ALTER TABLE "call_bodies" ALTER COLUMN "request" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "call_bodies" ALTER COLUMN "response" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "call_bodies" ADD COLUMN "compressed" "bytea";