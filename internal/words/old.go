package words

// CurrencyOf is [FrequencyOf].
func CurrencyOf(word string) Frequency { return FrequencyOf(word) }

// CurrencyOf is [Language.FrequencyOf].
func (l Language) CurrencyOf(word string) Frequency { return l.FrequencyOf(word) }
