"""Reading what people and programs have marked in a scan: points, rulers and masks."""
