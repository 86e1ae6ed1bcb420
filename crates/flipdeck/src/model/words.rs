pub(crate) use flipdeck_text::grouped;
