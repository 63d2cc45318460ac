"""The vocabulary of Ochko: cards, rules, hands, events and what one seat sees."""
