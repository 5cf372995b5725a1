"""The product's face. Listeners acknowledge and call a flow; cards are rendered from the database."""
