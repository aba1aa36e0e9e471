ALTER TABLE "operators" ADD COLUMN "crews" jsonb;--> statement-breakpoint
ALTER TABLE "operators" ADD COLUMN "end_date" text;